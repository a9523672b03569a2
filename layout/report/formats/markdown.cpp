#include "layout/report/formats/markdown.h"

#include <fmt/format.h>

#include "layout/support/text.h"

namespace clrlayout::report::markdown {

std::string text(std::string_view plain) {
  constexpr std::string_view kMarkup = "\\`*_[]<>|&~$#!";
  std::string escaped;
  for (const char c : toPrintable(plain)) {
    if (kMarkup.find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string code(std::string_view plain) {
  if (plain.empty()) return {};
  const std::string printable = toPrintable(plain);
  // A code span has no escapes, and a table would take a `|` in it for the end of the cell.
  if (printable.find_first_of("`|") != std::string::npos) return "<code>" + text(plain) + "</code>";
  return '`' + printable + '`';
}

void beginTable(io::Sink& sink, const std::vector<std::string>& headings, std::string_view alignments) {
  addRow(sink, headings);
  std::vector<std::string> rules;
  for (const char alignment : alignments) rules.emplace_back(alignment == 'r' ? "---:" : "---");
  addRow(sink, rules);
}

void addRow(io::Sink& sink, const std::vector<std::string>& cells) {
  sink.write(fmt::format("| {} |\n", fmt::join(cells, " | ")));
}

}  // namespace clrlayout::report::markdown
