#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "layout/io/sink.h"

namespace clrlayout::report {

enum class Style : std::uint8_t { Plain, Bold, Faint, Red, Yellow, Green, Cyan };

enum class Colour : std::uint8_t { Off, On };

/// Writes text for people. Everything goes through `write`, so that no control character from an input gets out.
class Terminal {
 public:
  Terminal(io::Sink& sink, Colour colour) : sink_(sink), colour_(colour) {}

  Terminal& write(std::string_view text, Style style = Style::Plain);
  Terminal& spaces(std::size_t count);
  Terminal& endLine();
  Terminal& line(std::string_view text, Style style = Style::Plain) { return write(text, style).endLine(); }

  Colour colour() const { return colour_; }

 private:
  io::Sink& sink_;
  Colour colour_;
};

/// Tells how many columns `Terminal::write` fills with this text.
std::size_t displayWidth(std::string_view text);

/// Collects rows of cells, and writes them in aligned columns.
class Table {
 public:
  /// `alignments` has a letter for each column: `l` to align left, `r` to align right.
  explicit Table(std::string_view alignments) : alignments_(alignments), widths_(alignments.size()) {}

  /// If a row has fewer cells than there are columns, its last cell spans the rest.
  void add(std::vector<std::string> cells, Style style = Style::Plain);
  void writeTo(Terminal& terminal, std::size_t indent = 0) const;

 private:
  struct Line {
    std::vector<std::string> cells;
    Style style;
  };

  std::string alignments_;
  std::vector<std::size_t> widths_;
  std::vector<Line> lines_;
};

}  // namespace clrlayout::report
