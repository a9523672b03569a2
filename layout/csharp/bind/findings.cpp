#include "layout/csharp/bind/findings.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "layout/csharp/lexing/characters.h"
#include "layout/csharp/lexing/lexer.h"
#include "layout/csharp/syntax/failures.h"
#include "layout/csharp/syntax/locations.h"

namespace clrlayout::csharp {
namespace {

/// Finds `partial struct Name` and the like in plain text. An unclosed comment or string hides such a declaration from
/// the lexer, which is why this looks inside them too. A false hit only makes a type unresolved.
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
      if (!intact.contains(name.data())) lost_.try_emplace(name, failureOf(source, *error));
    }
  }
}

void BrokenParts::requireIntact(const TypeSymbol& symbol) const {
  for (const Part& part : symbol.parts) {
    if (part.syntax->error == kNoIndex) continue;
    throw failureOf(part.source(), part.source().errors[part.syntax->error]);
  }
  const auto lost = lost_.find(symbol.syntax().name);
  if (lost != lost_.end() && symbol.syntax().has(modifier::kPartial)) throw ReadFailure(lost->second);
}

void reportSyntaxErrors(const Declarations& declarations, std::vector<Diagnostic>& diagnostics) {
  constexpr int kMostOutsideTypes = 10;
  // An error that breaks exactly one type is about that type, and does not concern a user who asks about others. The
  // entry is null if it breaks several.
  std::unordered_map<const SyntaxError*, const TypeDecl*> brokenTypes;
  for (const TypeSymbol& symbol : declarations.types) {
    for (const Part& part : symbol.parts) {
      if (part.syntax->error == kNoIndex) continue;
      const auto [entry, isNew] = brokenTypes.try_emplace(&part.source().errors[part.syntax->error], &symbol.decl);
      if (!isNew) entry->second = nullptr;
    }
  }
  for (const Scope* file : declarations.files) {
    const SourceText& source = file->tree->source;
    int outsideTypes = 0;
    for (const SyntaxError& error : source.errors) {
      const auto broken = brokenTypes.find(&error);
      if (broken == brokenTypes.end() && !error.isOverLimit) {
        const auto touches = [&](const TypeDeclaration& type) { return type.span.overlaps(error.affected); };
        if (std::ranges::any_of(file->tree->types, touches) || ++outsideTypes > kMostOutsideTypes) continue;
      }
      const bool breaksOneType = broken != brokenTypes.end() && broken->second != nullptr && !error.hidesDeclarations;
      diagnostics.push_back({.code = Code::SyntaxError,
                             .message = error.message,
                             .location = withTokenLength(source.locate(error.offset)),
                             .type = breaksOneType ? broken->second->fullName : "",
                             .isOverLimit = error.isOverLimit});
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
      {.code = Code::PartialFieldOrder,
       .severity = Severity::Warning,
       .message = fmt::format("the partial type '{}' has fields in {} and {}, so their order is the order in which the "
                              "compiler gets the files",
                              symbol.decl.fullName, last[0].location.file->path, last[1].location.file->path),
       .location = last[1].location,
       .type = symbol.decl.fullName,
       .fix = {"move all its instance fields into one part"}});
}

Diagnostic undefinedSymbolWarning(const TypeDecl& decl, const Symbols& symbols) {
  std::string names;
  for (const std::string& symbol : symbols) names.append(names.empty() ? "" : ", ").append(symbol);
  return {.code = Code::UndefinedSymbol,
          .severity = Severity::Warning,
          .message = fmt::format("the fields of '{}' depend on #if {}, which nothing defines", decl.fullName, names),
          .location = decl.location,
          .type = decl.fullName,
          .fix = {fmt::format("if your build defines it, pass -D {}", *symbols.begin())}};
}

}  // namespace clrlayout::csharp
