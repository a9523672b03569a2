#include "layout/native/pairing/name_words.h"

#include <algorithm>

#include "layout/model/type_name.h"
#include "layout/native/compare/comparison.h"
#include "layout/native/compare/field_names.h"

namespace clrlayout::native {
namespace {

std::string_view withoutScopesAndT(std::string_view name) {
  name = withoutScopes(name);
  if (name.ends_with("_t") || name.ends_with("_T")) name.remove_suffix(2);
  return name;
}

/// A capital starts a word, unless it is inside a run of capitals: the P of `CSPacket` does, and the S does not.
bool capitalStartsWord(std::string_view name, std::size_t at) {
  const auto isIn = [&](std::size_t i, char first, char last) {
    return i < name.size() && name[i] >= first && name[i] <= last;
  };
  return isIn(at, 'A', 'Z') && (!isIn(at - 1, 'A', 'Z') || isIn(at + 1, 'a', 'z'));
}

bool areAlikeFieldNames(std::string_view a, std::string_view b) {
  if (a.size() > b.size()) std::swap(a, b);
  return !a.empty() && (b.starts_with(a) || (a.size() > 1 && b.ends_with(a)));
}

}  // namespace

std::string_view withoutScopes(std::string_view name) {
  return name.substr(name.rfind(':') + 1);
}

std::string plainTypeName(std::string_view name) {
  return plainName(withoutScopesAndT(name));
}

std::vector<std::string> wordsOfName(std::string_view name) {
  name = withoutScopesAndT(name);
  std::vector<std::string> words;
  for (std::size_t start = 0, at = 1; at <= name.size(); ++at) {
    if (at < name.size() && name[at] != '_' && !capitalStartsWord(name, at)) continue;
    if (std::string word = plainName(name.substr(start, at - start)); !word.empty()) words.push_back(std::move(word));
    start = at;
  }
  return words;
}

bool hasFieldsNamedLike(const TypeLayout& type, const Record& record) {
  // The first fields tell enough, and each is held against each.
  constexpr std::size_t kMostFields = 32;
  if (!type.managed) return false;
  std::vector<std::string> theirs;
  for (const PlacedField& native : namedFieldsOf(record)) {
    if (theirs.size() < 2 * kMostFields) theirs.push_back(plainFieldName(native.field->name));
  }
  const std::size_t count = std::min(type.managed->fields.size(), kMostFields);
  std::size_t alike = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const std::string ours = plainFieldName(sourceNameOfField(type.managed->fields[i].decl->name));
    if (std::ranges::any_of(theirs, [&](const std::string& each) { return areAlikeFieldNames(ours, each); })) ++alike;
  }
  return alike > 0 && 2 * alike >= count;
}

}  // namespace clrlayout::native
