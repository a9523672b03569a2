#include "layout/native/export/cs/write/code_text.h"

#include <algorithm>

#include "layout/support/text.h"

namespace clrlayout::native::cs {

void append(Lines& lines, Lines more) {
  std::ranges::move(more, std::back_inserter(lines));
}

void appendBlock(Lines& lines, std::string heading, Lines body) {
  lines.push_back(std::move(heading));
  lines.emplace_back("{");
  for (std::string& line : body) lines.push_back(line.empty() ? "" : "    " + std::move(line));
  lines.emplace_back("}");
}

Lines wrapped(std::string_view text) {
  constexpr std::size_t kWidth = 100;
  Lines lines;
  for (const std::string_view word : split(text, " ")) {
    if (lines.empty() || lines.back().size() + word.size() >= kWidth) {
      lines.emplace_back(word);
    } else {
      lines.back().append(" ").append(word);
    }
  }
  return lines;
}

Lines commentOf(std::string_view text) {
  Lines lines = wrapped(toPrintable(text));
  for (std::string& line : lines) line.insert(0, "// ");
  return lines;
}

Lines joined(std::vector<Lines> declarations) {
  Lines lines;
  bool wasLong = false;
  for (Lines& declaration : declarations) {
    if (declaration.empty()) continue;
    const bool isLong = declaration.size() > 1;
    if (!lines.empty() && (isLong || wasLong)) lines.emplace_back();
    wasLong = isLong;
    append(lines, std::move(declaration));
  }
  return lines;
}

}  // namespace clrlayout::native::cs
