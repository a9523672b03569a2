#include "layout/native/compare/field_names.h"

#include <algorithm>
#include <array>

#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

constexpr auto kFillerWords = std::to_array<std::string_view>(
    {"pad", "padding", "reserved", "rsvd", "rsv", "resv", "unused", "spare", "dummy", "filler", "opaque"});

/// The prefixes by which Windows names tell a field's type.
constexpr auto kTypePrefixes = std::to_array<std::string_view>(
    {"b", "by", "cb", "dw", "f", "h", "l", "lp", "lpv", "p", "pv", "qw", "rgb", "u", "uc", "ul", "ull", "us", "w"});

std::string_view withoutMemberPrefix(std::string_view name) {
  return name.starts_with("m_") ? name.substr(2) : name;
}

}  // namespace

std::string plainName(std::string_view name) {
  std::string plain = toLower(name);
  std::erase(plain, '_');
  return plain;
}

std::string plainFieldName(std::string_view name) {
  return plainName(withoutMemberPrefix(name));
}

std::string stemOfField(std::string_view name) {
  constexpr std::size_t kLongestPrefix = 5;
  const std::size_t start = name.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  // The letters of `item2` are its name, and no prefix of a number.
  const bool hasPrefix = start <= kLongestPrefix && (name[start] < '0' || name[start] > '9');
  return plainName(hasPrefix ? name.substr(start) : name);
}

std::vector<std::string> wordsOfField(std::string_view name) {
  std::vector<std::string> words;
  const auto startsWord = [](char before, char letter) {
    return before >= 'a' && before <= 'z' && letter >= 'A' && letter <= 'Z';
  };
  for (std::string_view rest : split(withoutMemberPrefix(name), "_0123456789")) {
    while (!rest.empty()) {
      const auto last = static_cast<std::size_t>(std::ranges::adjacent_find(rest, startsWord) - rest.begin());
      const std::size_t length = std::min(last + 1, rest.size());
      words.push_back(toLower(rest.substr(0, length)));
      rest.remove_prefix(length);
    }
  }
  return words;
}

bool isFillerName(std::string_view name) {
  const std::vector<std::string> words = wordsOfField(name);
  if (words.empty()) return !name.empty() && name.find_first_not_of('_') == std::string_view::npos;
  const auto isFillerWord = [&](std::string_view word) {
    return contains(kFillerWords, word) || (word == "align" && name.starts_with('_'));
  };
  // A C library puts its own tag into the names that it keeps to itself, as in `__glibc_reserved`.
  const bool hasPrefix = words.size() > 1 && (name.starts_with("__") || contains(kTypePrefixes, words.front()));
  return std::all_of(words.begin() + (hasPrefix ? 1 : 0), words.end(), isFillerWord);
}

}  // namespace clrlayout::native
