#include "layout/repair/source/name_index.h"

#include <algorithm>
#include <set>

#include "layout/csharp/bind/declaration_syntax.h"
#include "layout/csharp/constants/constant.h"
#include "layout/csharp/lexing/characters.h"

namespace clrlayout::repair {

const csharp::Token& Mention::token(std::ptrdiff_t distance) const {
  static const csharp::Token kEnd;
  const std::ptrdiff_t at = static_cast<std::ptrdiff_t>(index) + distance;
  return at >= 0 && at < std::ssize(within->tokens) ? within->tokens[static_cast<std::size_t>(at)] : kEnd;
}

const csharp::Member* Mention::declaredMember() const {
  const std::span<const csharp::Member> members = within->members;
  const auto found = std::ranges::lower_bound(members, token().span.begin, {}, &csharp::Member::nameOffset);
  return found != members.end() && found->nameOffset == token().span.begin ? &*found : nullptr;
}

std::optional<std::int64_t> integerOf(const csharp::Token& token) {
  if (token.kind != csharp::TokenKind::Number) return std::nullopt;
  try {
    const auto literal = csharp::literalValue(token);
    const bool isInteger = groupOf(literal.type) == PrimitiveGroup::Integer && literal.bits >= 0;
    return isInteger ? std::optional(literal.bits) : std::nullopt;
  } catch (const csharp::ConstantError&) {
    return std::nullopt;
  }
}

NameIndex::NameIndex(const Snapshot& snapshot) {
  std::set<const Module*> seen;
  for (const ProgramView& program : snapshot.programs()) {
    for (Module* module : program.modules) {
      if (seen.insert(module).second) addModule(*module);
    }
  }
  indexDisabledCode();
}

void NameIndex::addModule(Module& module) {
  if (csharp::syntaxTreesOf(module).empty()) return;
  std::unordered_map<const csharp::TypeDeclaration*, std::pair<const TypeDecl*, const csharp::Part*>> owners;
  for (const TypeDecl* decl : module.types()) {
    for (const csharp::Part& part : csharp::partsOf(*decl)) owners[part.syntax] = {decl, &part};
  }
  for (const auto& tree : csharp::syntaxTreesOf(module)) {
    if (!indexed_.insert(tree.get()).second) continue;
    trees_.push_back(tree.get());
    for (const csharp::OutlinePart& within : outlines_.emplace_back(*tree).parts()) {
      const auto [type, part] = owners[within.type];
      for (std::size_t i = 0; i < within.tokens.size(); ++i) {
        if (within.tokens[i].isIdentifier())
          mentions_[within.tokens[i].text].push_back({&tree->source, &within, i, type, part});
      }
    }
  }
}

/// Such code need not be C#, so it is only cut into words.
void NameIndex::indexDisabledCode() {
  for (const csharp::SyntaxTree* tree : trees_) {
    const csharp::SourceText& source = tree->source;
    for (const csharp::Span span : source.disabled) {
      const char* end = source.begin() + span.end;
      for (const char* at = source.begin() + span.begin; at < end;) {
        const char* word = std::find_if(at, end, csharp::isAsciiWordCharacter);
        at = std::find_if_not(word, end, csharp::isAsciiWordCharacter);
        if (word != at) disabled_[{word, at}].push_back(source.locate(source.offsetOf(word)));
      }
    }
  }
}

std::span<const Mention> NameIndex::mentionsOf(std::string_view name) const {
  const auto found = mentions_.find(name);
  return found != mentions_.end() ? found->second : std::span<const Mention>();
}

std::vector<SourceLocation> NameIndex::disabledMentionsOf(std::string_view name) const {
  const auto found = disabled_.find(name);
  if (found == disabled_.end()) return {};
  std::set<std::pair<const SourceFile*, std::uint32_t>> read;
  for (const Mention& mention : mentionsOf(name)) read.emplace(mention.source->file, mention.token().span.begin);
  std::vector<SourceLocation> places = found->second;
  std::erase_if(places, [&](SourceLocation place) { return read.contains({place.file, place.offset}); });
  return places;
}

}  // namespace clrlayout::repair
