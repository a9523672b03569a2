#include "layout/workspace/built/reach_of_edits.h"

#include <algorithm>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "layout/csharp/lexing/characters.h"

namespace clrlayout::built {
namespace {

using Tree = csharp::SyntaxTree;

template <typename Visit>
void forEachWord(std::string_view text, const Visit& visit) {
  const auto isWordByte = [](char c) { return csharp::isAsciiWordCharacter(c) || !csharp::isAscii(c); };
  for (auto rest = text; !rest.empty();) {
    const auto first = std::ranges::find_if(rest, isWordByte);
    const auto last = std::find_if_not(first, rest.end(), isWordByte);
    if (first != last) visit(std::string_view(first, last));
    rest = std::string_view(last, rest.end());
  }
}

/// Lists the names by which other files can mean something that a file declares.
std::vector<std::string_view> namesDeclaredIn(const Tree& tree) {
  constexpr std::string_view kSuffix = "Attribute";
  std::vector<std::string_view> names;
  for (const csharp::TypeDeclaration& type : tree.types) {
    names.push_back(type.name);
    if (type.name.ends_with(kSuffix)) names.push_back(type.name.substr(0, type.name.size() - kSuffix.size()));
  }
  for (const csharp::UsingDirective& directive : tree.scopes.front().usings) {
    if (directive.isGlobal && !directive.alias.empty()) names.push_back(directive.alias);
  }
  return names;
}

/// Such a file can change what any name means, or speaks of the whole assembly.
bool bearsOnEveryFile(const Tree* tree) {
  return !tree->globalAttributes.empty() || !tree->source.errors.empty() ||
         std::ranges::any_of(tree->scopes.front().usings, &csharp::UsingDirective::isGlobal);
}

}  // namespace

std::unordered_set<const Tree*> reachOfEdits(std::span<const Tree* const> all, std::span<const Tree* const> edited) {
  if (std::ranges::any_of(edited, bearsOnEveryFile)) return {all.begin(), all.end()};
  std::unordered_map<std::string_view, std::vector<const Tree*>> mentions;
  for (const Tree* tree : all) {
    for (const std::string_view name : namesDeclaredIn(*tree)) mentions.try_emplace(name);
  }
  for (const Tree* tree : all) {
    forEachWord(tree->source.file->text, [&](std::string_view word) {
      const auto found = mentions.find(word);
      if (found != mentions.end() && (found->second.empty() || found->second.back() != tree))
        found->second.push_back(tree);
    });
  }
  std::unordered_set<const Tree*> reached(edited.begin(), edited.end());
  for (std::vector<const Tree*> pending(edited.begin(), edited.end()); !pending.empty();) {
    const Tree* next = pending.back();
    pending.pop_back();
    for (const std::string_view name : namesDeclaredIn(*next)) {
      for (const Tree* tree : std::exchange(mentions[name], {})) {
        if (reached.insert(tree).second) pending.push_back(tree);
      }
    }
  }
  return reached;
}

}  // namespace clrlayout::built
