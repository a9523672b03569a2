#include "layout/report/formats/terminal.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "layout/support/text.h"

namespace clrlayout::report {

Terminal& Terminal::write(std::string_view text, Style style) {
  constexpr std::array kEscapes{"", "\x1b[1m", "\x1b[2m", "\x1b[1;31m", "\x1b[33m", "\x1b[32m", "\x1b[36m"};
  const bool isStyled = colour_ == Colour::On && style != Style::Plain;
  if (isStyled) sink_.buffer += kEscapes.at(static_cast<std::size_t>(style));
  sink_.buffer += toPrintable(text);
  if (isStyled) sink_.buffer += "\x1b[0m";
  return *this;
}

Terminal& Terminal::spaces(std::size_t count) {
  sink_.buffer.append(count, ' ');
  return *this;
}

Terminal& Terminal::endLine() {
  sink_.write("\n");
  return *this;
}

std::size_t displayWidth(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })) return text.size();
  // fmt knows which characters are wide, but tells only through the padding that it adds.
  const std::string printable = toPrintable(text);
  const std::size_t padding = fmt::formatted_size("{:{}}", printable, printable.size()) - printable.size();
  return printable.size() - padding;
}

void Table::add(std::vector<std::string> cells, Style style) {
  const std::size_t measured = cells.size() < widths_.size() ? cells.size() - 1 : widths_.size();
  for (std::size_t i = 0; i < measured; ++i) widths_[i] = std::max(widths_[i], displayWidth(cells[i]));
  lines_.push_back({std::move(cells), style});
}

void Table::writeTo(Terminal& terminal, std::size_t indent) const {
  constexpr std::size_t kGap = 2;
  for (const Line& line : lines_) {
    // Spaces wait for the next text, so that no line ends in them.
    std::size_t owed = indent;
    for (std::size_t i = 0; i < line.cells.size(); ++i) {
      const std::string& cell = line.cells[i];
      const std::size_t slack = widths_[i] - std::min(widths_[i], displayWidth(cell));
      if (alignments_[i] == 'r') owed += slack;
      if (!cell.empty()) {
        terminal.spaces(owed).write(cell, line.style);
        owed = 0;
      }
      if (alignments_[i] != 'r') owed += slack;
      if (widths_[i] > 0) owed += kGap;
    }
    terminal.endLine();
  }
}

}  // namespace clrlayout::report
