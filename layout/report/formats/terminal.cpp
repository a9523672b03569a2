#include "layout/report/formats/terminal.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "layout/support/enum_table.h"
#include "layout/support/invariant.h"
#include "layout/support/text.h"

namespace clrlayout::report {
namespace {

constexpr std::optional<std::string_view> escapeFor(Style style) {
  switch (style) {
    case Style::Plain: return "";
    case Style::Bold: return "\x1b[1m";
    case Style::Faint: return "\x1b[2m";
    case Style::Red: return "\x1b[1;31m";
    case Style::Yellow: return "\x1b[33m";
    case Style::Green: return "\x1b[32m";
    case Style::Cyan: return "\x1b[36m";
  }
  return std::nullopt;
}

}  // namespace

Terminal& Terminal::write(std::string_view text, Style style) {
  const bool isStyled = colour_ == Colour::On && style != Style::Plain;
  if (isStyled) sink_.buffer += EnumTable<Style, escapeFor>::rowOf(style);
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
  invariant(!cells.empty() && cells.size() <= widths_.size(), "a row has cells, and a column for each");
  // A cell that spans several columns does not widen the first of them.
  const std::size_t measured = cells.size() < widths_.size() ? cells.size() - 1 : widths_.size();
  for (std::size_t i = 0; i < measured; ++i) widths_[i] = std::max(widths_[i], displayWidth(cells[i]));
  lines_.push_back({std::move(cells), style});
}

void Table::writeTo(Terminal& terminal, std::size_t indent) const {
  constexpr std::size_t kGap = 2;
  for (const Line& line : lines_) {
    // Spaces are written only when more text follows, so that no line ends in them.
    std::size_t pendingSpaces = indent;
    for (std::size_t i = 0; i < line.cells.size(); ++i) {
      const std::string& cell = line.cells[i];
      const std::size_t slack = widths_[i] - std::min(widths_[i], displayWidth(cell));
      if (alignments_[i] == 'r') pendingSpaces += slack;
      if (!cell.empty()) {
        terminal.spaces(pendingSpaces).write(cell, line.style);
        pendingSpaces = 0;
      }
      if (alignments_[i] != 'r') pendingSpaces += slack;
      if (widths_[i] > 0) pendingSpaces += kGap;
    }
    terminal.endLine();
  }
}

}  // namespace clrlayout::report
