#include "layout/json/vocabulary.h"

#include <algorithm>

#include "layout/support/text.h"

namespace clrlayout::json {

bool isPlainIdentifier(std::string_view text) {
  const auto isLetter = [](unsigned char c) {
    return c == '_' || c >= 0x80 || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
  };
  return !text.empty() && isLetter(text.front()) &&
         std::ranges::all_of(text, [&](char c) { return isLetter(c) || (c >= '0' && c <= '9'); });
}

bool isPlainTypeName(std::string_view name) {
  for (std::size_t start = 0; start <= name.size();) {
    const std::size_t end = std::min(name.find_first_of(".+", start), name.size());
    const std::string_view part = name.substr(start, end - start);
    const std::string_view bare = withoutArity(part);
    if (!isPlainIdentifier(bare) || (bare != part && !parseCount(part.substr(bare.size() + 1)))) return false;
    start = end + 1;
  }
  return name.find('.', name.find('+')) == std::string_view::npos;
}

}  // namespace clrlayout::json
