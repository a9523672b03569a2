#pragma once

#include <cstddef>
#include <vector>

#include "layout/report/pictures/rows.h"

namespace clrlayout::report {

/// Rows as lines of 8 bytes. html/byte_map.js draws the same way, but anew whenever a struct is opened.
struct ByteGrid {
  static constexpr Bytes kWidth = 8;

  /// The part of a row that is in one line.
  struct Cell {
    const Row* row = nullptr;
    Bytes column = 0;
    Bytes width = 0;
    /// Where fields overlap, each has a lane. Any other cell fills them all.
    std::size_t lane = 0;
    bool isInLane = false;
    /// The widest cell of its row.
    bool hasLabel = false;
  };

  struct Line {
    Bytes offset = 0;
    /// Above 8 where it stands for many lines in which nothing starts or ends.
    Bytes size = kWidth;
    std::size_t lanes = 1;
    std::vector<Cell> cells;
  };

  /// `rows` are by offset, and outlive the grid.
  explicit ByteGrid(const std::vector<Row>& rows);

  std::vector<Line> lines;
};

}  // namespace clrlayout::report
