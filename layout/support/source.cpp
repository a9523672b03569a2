#include "layout/support/source.h"

#include <fmt/core.h>

#include <algorithm>

namespace clrlayout {
namespace {

std::vector<std::uint32_t> findLineStarts(std::string_view text) {
  std::vector<std::uint32_t> starts{0};
  // A search for one character is many times quicker than a loop over the text.
  for (const char end : {'\n', '\r'}) {
    const std::ptrdiff_t before = std::ssize(starts);
    for (std::size_t at = text.find(end); at != std::string_view::npos; at = text.find(end, at + 1)) {
      if (text.substr(at, 2) != "\r\n") starts.push_back(static_cast<std::uint32_t>(at + 1));
    }
    std::inplace_merge(starts.begin(), starts.begin() + before, starts.end());
  }
  return starts;
}

int countUtf16Units(std::string_view text) {
  int units = 0;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if ((byte & 0xC0) != 0x80) units += byte >= 0xF0 ? 2 : 1;
  }
  return units;
}

}  // namespace

SourcePosition positionOf(SourceLocation location) {
  if (!location.hasLine()) return {};
  const std::string_view text = location.file->text;
  auto& starts = location.file->lineStarts;
  if (starts.empty()) starts = findLineStarts(text);

  const auto next = std::upper_bound(starts.begin(), starts.end(), location.offset);
  const std::uint32_t start = *(next - 1);
  const std::string_view rest = text.substr(start);
  const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
  const std::string_view before = line.substr(0, location.offset - start);
  return {static_cast<int>(next - starts.begin()), countUtf16Units(before) + 1, line, before};
}

std::string toString(SourceLocation location) {
  if (location.file == nullptr) return {};
  if (!location.hasLine()) return location.file->path;
  const SourcePosition position = positionOf(location);
  return fmt::format("{}:{}:{}", location.file->path, position.line, position.column);
}

}  // namespace clrlayout
