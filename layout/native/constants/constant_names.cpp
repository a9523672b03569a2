#include "layout/native/constants/constant_names.h"

#include <algorithm>
#include <array>

#include "layout/native/compare/field_names.h"
#include "layout/native/pairing/name_words.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

/// The words that system headers use as macros or to begin them, and that any program may use for its own ends.
constexpr auto kEverydayWords = std::to_array<std::string_view>(
    {"absolute", "all",     "alternate",   "any",     "bad",    "big",         "bit",         "byte",      "cmd",
     "default",  "delete",  "difference",  "domain",  "echo",   "end",         "eof",         "err",       "error",
     "failed",   "failure", "false",       "id",      "ignore", "infinite",    "int",         "invalid",   "key",
     "log",      "map",     "max",         "min",     "msg",    "new",         "no",          "noerror",   "none",
     "not",      "null",    "num",         "off",     "opaque", "overflow",    "passthrough", "relative",  "set",
     "strict",   "success", "synchronize", "timeout", "top",    "transparent", "true",        "underflow", "unknown",
     "use",      "version", "winding",     "yes"});

/// The words that end the names of many enums, and so tell none from another.
constexpr auto kWordsOfAnyEnum =
    std::to_array<std::string_view>({"type", "types", "kind", "flag", "flags", "mode", "option", "options", "code"});

bool isCapitalAt(std::string_view name, std::size_t at) {
  return at < name.size() && name[at] >= 'A' && name[at] <= 'Z';
}

bool isSmallLetterAt(std::string_view name, std::size_t at) {
  return at < name.size() && name[at] >= 'a' && name[at] <= 'z';
}

}  // namespace

std::vector<std::size_t> wordStartsOf(std::string_view name) {
  std::vector<std::size_t> starts;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const bool isNewCapital = isCapitalAt(name, at) && (isSmallLetterAt(name, at - 1) || isSmallLetterAt(name, at + 1));
    if (name[at] != '_' && (at == 0 || name[at - 1] == '_' || isNewCapital)) starts.push_back(at);
  }
  return starts;
}

NameShape shapeOfName(std::string_view name) {
  constexpr std::size_t kLettersOfAbbreviation = 3;
  const std::vector<std::string_view> parts = split(name, "_");
  if (parts.empty()) return NameShape::Everyday;
  const std::string_view first = parts.front();
  const bool isEveryday = contains(kEverydayWords, toLower(first));
  if (parts.size() > 1)
    return first.size() <= kLettersOfAbbreviation && !isEveryday ? NameShape::Prefixed : NameShape::Underscored;
  if (wordStartsOf(name).size() > 1) return NameShape::Compound;
  const bool isAbbreviated = first.size() >= kLettersOfAbbreviation && first == toUpper(first) && !isEveryday;
  return isAbbreviated ? NameShape::Abbreviated : NameShape::Everyday;
}

std::vector<std::string> initialsOf(const TypeDecl& owner) {
  const std::vector<std::string> words = wordsOfName(owner.name);
  if (owner.kind != TypeKind::Enum || words.empty()) return {};
  return {words.back().substr(0, 1), words.back().substr(0, 2)};
}

bool prefixEchoesName(std::string_view prefix, const TypeDecl& owner) {
  const std::vector<std::string> ours = wordsOfName(owner.name);
  std::vector<std::string> theirs = wordsOfName(prefix);
  if (ours.empty() || theirs.empty()) return false;
  const std::string name = plainName(owner.name);
  if (plainName(prefix).ends_with(name) || (plainName(prefix) + 's').ends_with(name)) return true;
  // Of `GIT_MODE_`, only the library's name would remain.
  if (theirs.size() > 2 && contains(kWordsOfAnyEnum, theirs.back())) theirs.pop_back();
  const std::string& last = theirs.back();
  std::string initials;
  for (const std::string& word : ours) initials += word.front();
  if (theirs.size() == 1 && initials.starts_with(last)) return true;
  return last.size() > 2 && !contains(kWordsOfAnyEnum, last) &&
         std::ranges::any_of(ours, [&](const std::string& word) { return word.starts_with(last); });
}

}  // namespace clrlayout::native
