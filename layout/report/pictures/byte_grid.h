#pragma once

#include <cstddef>
#include <vector>

#include "layout/report/pictures/rows.h"

namespace clrlayout::report {

/// Cuts rows into the cells of a picture that has 8 bytes to a line.
///
/// Fields that overlap are stacked in lanes: each takes the first lane that is free where it starts. Lines in which
/// no row starts or ends are folded into one, so a large buffer costs three lines. A union of `uint All` with
/// `ushort Low, High`, followed by `fixed byte Data[100]`, becomes:
///
///       0  | All           | Data          |
///          | Low   | High  |               |
///       8  | (88 more bytes)               |
///      96  | Data                          |
///
/// html/byte_map.js does the same in the browser, since it must draw again whenever a struct is opened.
struct ByteGrid {
  static constexpr Bytes kWidth = 8;

  /// The part of a row that is in one line.
  struct Cell {
    const Row* row = nullptr;
    Bytes column = 0;
    Bytes width = 0;
    /// Where fields overlap, each has a lane. A cell that is not `isInLane` is as high as all the lanes of its line.
    std::size_t lane = 0;
    bool isInLane = false;
    /// The row's name is written in its widest cell only.
    bool hasLabel = false;
  };

  struct Line {
    Bytes offset = 0;
    /// This is above 8 for a line into which many are folded.
    Bytes size = kWidth;
    std::size_t lanes = 1;
    std::vector<Cell> cells;
  };

  /// `rows` are sorted by offset, and outlive the grid.
  explicit ByteGrid(const std::vector<Row>& rows);

  std::vector<Line> lines;
};

}  // namespace clrlayout::report
