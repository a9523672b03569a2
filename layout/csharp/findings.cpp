#include "layout/csharp/findings.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "layout/csharp/characters.h"
#include "layout/csharp/lexer.h"

namespace clrlayout::csharp {
namespace {

constexpr std::string_view kUseAssembly = "build the project, and name its assembly instead";

/// Finds `partial struct Name` and the like in plain text, comments and all.
std::vector<std::string_view> namesAfterPartial(std::string_view text) {
  std::vector<std::string_view> names;
  const auto isWordByte = [](char c) { return isAsciiWordCharacter(c) || !isAscii(c); };
  const auto takeWord = [&] {
    const auto* const first = std::find_if(text.data(), text.data() + text.size(), isWordByte);
    const auto* const last = std::find_if_not(first, text.data() + text.size(), isWordByte);
    text = {last, text.data() + text.size()};
    return std::string_view(first, last);
  };
  while (!text.empty()) {
    if (takeWord() != "partial") continue;
    std::string_view word = takeWord();
    bool isType = false;
    for (; word == "record" || word == "struct" || word == "class"; word = takeWord()) isType = true;
    if (isType) names.push_back(word);
  }
  return names;
}

}  // namespace

BrokenParts::BrokenParts(std::span<const std::shared_ptr<const SyntaxTree>> trees) {
  for (const auto& tree : trees) {
    const SourceText& source = tree->source;
    const auto error = std::ranges::find(source.errors, true, &SyntaxError::hidesDeclarations);
    if (error == source.errors.end()) continue;
    std::set<const char*> intact;
    for (const TypeDeclaration& type : tree->types) {
      if (type.error == kNoIndex) intact.insert(source.begin() + type.nameOffset);
    }
    for (const std::string_view name : namesAfterPartial(source.file->text)) {
      if (!intact.contains(name.data())) lost_.try_emplace(name, error->message, source.locate(error->offset));
    }
  }
}

void BrokenParts::requireIntact(const TypeSymbol& symbol) const {
  for (const Part& part : symbol.parts) {
    if (part.syntax->error == kNoIndex) continue;
    const SyntaxError& error = part.source().errors[part.syntax->error];
    throw ReadFailure{error.message, part.source().locate(error.offset)};
  }
  const auto lost = lost_.find(symbol.syntax().name);
  if (lost != lost_.end() && symbol.syntax().has(modifier::kPartial)) throw ReadFailure(lost->second);
}

void GeneratedParts::inspect(const TypeSymbol& symbol, const TypeDefinition& definition) {
  const TypeDecl& decl = symbol.decl;
  if (generators_.empty() || !symbol.syntax().has(modifier::kPartial) || decl.isStatic ||
      decl.kind == TypeKind::Interface) {
    return;
  }
  const auto hasAttributes = [](const Part& part) { return !part.syntax->attributes.empty(); };
  if (definition.fields.empty() &&
      (decl.kind == TypeKind::Struct || std::ranges::any_of(symbol.parts, hasAttributes))) {
    throw ReadFailure{fmt::format("it is partial and has no fields, which {} may generate", generators_), decl.location,
                      std::string(kUseAssembly)};
  }
  partialTypes_.push_back(&decl);
}

void GeneratedParts::report(std::vector<Diagnostic>& diagnostics) const {
  if (partialTypes_.empty()) return;
  const TypeDecl& first = **std::ranges::min_element(partialTypes_, {}, &TypeDecl::index);
  diagnostics.push_back(
      {.code = codes::kGeneratedFields,
       .severity = Severity::Warning,
       .message =
           fmt::format("source generators ({}) may add fields to the partial type '{}'{}", generators_, first.fullName,
                       partialTypes_.size() > 1 ? fmt::format(" and {} more", partialTypes_.size() - 1) : ""),
       .location = first.location,
       .fix = std::string(kUseAssembly)});
}

void reportSyntaxErrors(const Declarations& declarations, std::vector<Diagnostic>& diagnostics) {
  constexpr int kMostOutsideTypes = 10;
  // An error that costs one type concerns that type alone.
  std::unordered_map<const SyntaxError*, const TypeDecl*> victims;
  for (const TypeSymbol& symbol : declarations.types) {
    for (const Part& part : symbol.parts) {
      if (part.syntax->error == kNoIndex) continue;
      const auto [entry, isNew] = victims.try_emplace(&part.source().errors[part.syntax->error], &symbol.decl);
      if (!isNew) entry->second = nullptr;
    }
  }
  for (const Scope* file : declarations.files) {
    const SourceText& source = file->tree->source;
    int outsideTypes = 0;
    for (const SyntaxError& error : source.errors) {
      const auto victim = victims.find(&error);
      if (victim == victims.end()) {
        const auto touches = [&](const TypeDeclaration& type) { return type.span.overlaps(error.doubt); };
        if (std::ranges::any_of(file->tree->types, touches) || ++outsideTypes > kMostOutsideTypes) continue;
      }
      const bool hasOneVictim = victim != victims.end() && victim->second != nullptr && !error.hidesDeclarations;
      diagnostics.push_back({.code = codes::kSyntaxError,
                             .message = error.message,
                             .location = source.locate(error.offset),
                             .type = hasOneVictim ? victim->second->fullName : ""});
    }
  }
}

void warnOfPartialOrder(const TypeSymbol& symbol, const TypeDefinition& definition,
                        std::vector<Diagnostic>& diagnostics) {
  const bool dependsOnOrder = definition.layout != LayoutKind::Explicit && definition.layout != LayoutKind::CUnion &&
                              (symbol.decl.kind == TypeKind::Struct || definition.layout != LayoutKind::Auto);
  if (!dependsOnOrder || symbol.parts.size() == 1) return;
  const auto last = std::ranges::adjacent_find(definition.fields, std::not_equal_to<>{},
                                               [](const FieldDecl& field) { return field.location.file; });
  if (last == definition.fields.end()) return;
  diagnostics.push_back(
      {.code = codes::kPartialFieldOrder,
       .severity = Severity::Warning,
       .message = fmt::format("the partial type '{}' has fields in {} and {}, so their order is the order in which the "
                              "compiler gets the files",
                              symbol.decl.fullName, last[0].location.file->path, last[1].location.file->path),
       .location = last[1].location,
       .type = symbol.decl.fullName,
       .fix = "move all its instance fields into one part"});
}

Diagnostic undefinedSymbolWarning(const TypeDecl& decl, const Symbols& symbols) {
  std::string names;
  for (const std::string& symbol : symbols) names.append(names.empty() ? "" : ", ").append(symbol);
  return {.code = codes::kUndefinedSymbol,
          .severity = Severity::Warning,
          .message = fmt::format("the fields of '{}' depend on #if {}, which nothing defines", decl.fullName, names),
          .location = decl.location,
          .type = decl.fullName,
          .fix = fmt::format("if your build defines it, pass -D {}", *symbols.begin())};
}

}  // namespace clrlayout::csharp
