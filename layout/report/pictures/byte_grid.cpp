#include "layout/report/pictures/byte_grid.h"

#include <algorithm>
#include <set>

#include "layout/support/invariant.h"

namespace clrlayout::report {
namespace {

Bytes startOfLine(Bytes offset) {
  return offset & ~(ByteGrid::kWidth - 1);
}

/// Makes a line wherever a row starts or ends, and one folded line for each gap between those.
std::vector<ByteGrid::Line> emptyLinesFor(const std::vector<Row>& rows) {
  std::set<Bytes> starts;
  for (const Row& row : rows) starts.insert({startOfLine(row.offset), startOfLine(row.offset + row.size - 1)});
  std::vector<ByteGrid::Line> lines;
  for (const Bytes start : starts) {
    const Bytes end = lines.empty() ? start : lines.back().offset + ByteGrid::kWidth;
    if (end < start) lines.push_back({end, start - end});
    lines.push_back({start});
  }
  return lines;
}

}  // namespace

ByteGrid::ByteGrid(const std::vector<Row>& rows) : lines(emptyLinesFor(rows)) {
  invariant(std::ranges::is_sorted(rows, {}, &Row::offset), "the rows of a grid are sorted by offset");
  // For each lane, this is the offset at which its last row ends.
  std::vector<Bytes> laneEnds;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Row& row = rows[i];
    const Bytes end = row.offset + row.size;
    const auto isFree = [&](Bytes laneEnd) { return laneEnd <= row.offset; };
    const bool isInLane = !std::ranges::all_of(laneEnds, isFree) || (i + 1 < rows.size() && rows[i + 1].offset < end);
    const auto lane = static_cast<std::size_t>(std::ranges::find_if(laneEnds, isFree) - laneEnds.begin());
    laneEnds.resize(std::max(laneEnds.size(), lane + 1));
    laneEnds[lane] = end;

    Cell* widest = nullptr;
    auto line = std::ranges::lower_bound(lines, startOfLine(row.offset), {}, &Line::offset);
    for (; line != lines.end() && line->offset < end; ++line) {
      const Bytes column = std::max<Bytes>(row.offset - line->offset, 0);
      Cell& cell =
          line->cells.emplace_back(Cell{&row, column, std::min(end - line->offset, kWidth) - column, lane, isInLane});
      line->lanes = std::max(line->lanes, lane + 1);
      if (widest == nullptr || (cell.width > widest->width && line->size == kWidth)) widest = &cell;
    }
    if (widest != nullptr) widest->hasLabel = true;
  }
}

}  // namespace clrlayout::report
