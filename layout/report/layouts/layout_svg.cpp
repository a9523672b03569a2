#include "layout/report/layouts/layout_svg.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "layout/report/formats/terminal.h"
#include "layout/report/formats/xml_text.h"
#include "layout/report/pictures/byte_grid.h"
#include "layout/report/pictures/sheet.h"
#include "layout/support/text.h"

namespace clrlayout::report {
namespace {

constexpr Bytes kByteWidth = 48;
constexpr Bytes kGutter = 44;
constexpr Bytes kMargin = 20;
constexpr Bytes kPanelWidth = kGutter + (ByteGrid::kWidth * kByteWidth);
constexpr Bytes kLaneHeight = 34;
constexpr Bytes kTextHeight = 16;
constexpr Bytes kCharacterWidth = 7;

constexpr std::string_view kSvgStyle = R"svg(<style>
text { font: 11px ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace; fill: #1f2328 }
.name { font-size: 15px; font-weight: 700 }
.bold { font-weight: 700 }
.faint { fill: #59636e }
.error { fill: #b42318 }
rect { stroke: #59636e; stroke-width: .75 }
.sheet { fill: #fff; stroke: #d1d9e0 }
.field, .elements { fill: #dbeafe }
.struct { fill: #dcfce7 }
.reference { fill: #f3e0ff; stroke-width: 2 }
.header { fill: #e8eaed }
.padding { fill: url(#hatch); stroke: #b8bfc7 }
.cache { stroke: #b42318; stroke-width: 1.5; stroke-dasharray: 5 3 }
</style>
<pattern id="hatch" width="7" height="7" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
<path d="M0 0V7" stroke="#f0d9a3" stroke-width="2"/>
</pattern>
)svg";

/// Replaces each opened struct by its rows, and sorts them by offset. The rows `p`, `X`, `Y` give `p.X` and `p.Y`.
std::vector<Row> leavesOf(const std::vector<Row>& rows) {
  std::vector<Row> leaves;
  std::vector<std::string> prefixes{""};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    prefixes.resize(static_cast<std::size_t>(rows[i].depth) + 1);
    const std::string name = rows[i].kind == Row::Kind::Field ? prefixes.back() + rows[i].name : rows[i].name;
    if (i + 1 < rows.size() && rows[i + 1].depth > rows[i].depth) {
      prefixes.push_back(name + '.');
    } else {
      leaves.emplace_back(rows[i]).name = name;
    }
  }
  std::ranges::stable_sort(leaves, {}, &Row::offset);
  return leaves;
}

/// Shortens text to `width` pixels and ends it in an ellipsis, which SVG cannot do by itself.
std::string fitted(std::string_view text, Bytes width) {
  const auto room = static_cast<std::size_t>(width / kCharacterWidth);
  if (displayWidth(text) <= room) return std::string(text);
  std::size_t length = std::min(text.size() - 1, 4 * room);
  const auto isInCharacter = [&] { return (static_cast<unsigned char>(text[length]) & 0xC0) == 0x80; };
  while (length > 0 && (isInCharacter() || displayWidth(text.substr(0, length)) >= room)) --length;
  return std::string(text.substr(0, length)) + "\u2026";
}

class SvgDrawing {
 public:
  explicit SvgDrawing(Bytes cacheLine) : cacheLine_(cacheLine) {}

  std::string body;

  void text(Bytes x, Bytes y, std::string_view content, std::string_view style, std::string_view anchor = "start") {
    body += fmt::format("<text x=\"{}\" y=\"{}\" class=\"{}\" text-anchor=\"{}\">{}</text>\n", x, y, style, anchor,
                        xmlText(content));
  }

  /// Like `paragraph` and `gridLine`, this returns the y below what it has drawn.
  Bytes panel(const Panel& panel, Bytes x, Bytes y) {
    y = paragraph(fmt::format("{}: {}", panel.title, panel.platforms), "bold", x + kGutter, y) + 6;
    const std::vector<Row> leaves = leavesOf(panel.rows);
    const ByteGrid grid(leaves);
    for (const ByteGrid::Line& line : grid.lines) {
      const Bytes top = y;
      y = gridLine(line, panel, x, y);
      const Bytes distance = line.offset - grid.lines.front().offset;
      if (cacheLine_ > 0 && distance > 0 && distance % cacheLine_ == 0) {
        body += fmt::format("<path class=\"cache\" d=\"M{} {}h{}\"/>\n", x, top, kPanelWidth);
      }
    }
    y = paragraph(panel.summary, "faint", x + kGutter, y + 2);
    return paragraph(panel.error, "error", x + kGutter, y);
  }

 private:
  Bytes paragraph(std::string_view content, std::string_view style, Bytes x, Bytes y) {
    constexpr Bytes kRoom = kPanelWidth - kGutter;
    std::string line;
    const auto finishLine = [&] { text(x, y += kTextHeight, fitted(std::exchange(line, {}), kRoom), style); };
    for (const std::string_view word : split(content, " ")) {
      if (!line.empty() && static_cast<Bytes>(line.size() + word.size() + 1) * kCharacterWidth > kRoom) finishLine();
      line.append(line.empty() ? "" : " ").append(word);
    }
    if (!line.empty()) finishLine();
    return y;
  }

  Bytes gridLine(const ByteGrid::Line& line, const Panel& panel, Bytes x, Bytes y) {
    const bool isFolded = line.size > ByteGrid::kWidth;
    const Bytes height = kLaneHeight * static_cast<Bytes>(line.lanes);
    text(x + kGutter - 6, y + 14, isFolded ? "\u22ee" : std::to_string(line.offset), "faint", "end");
    for (const ByteGrid::Cell& cell : line.cells) {
      const Row& row = *cell.row;
      const Bytes left = x + kGutter + (cell.column * kByteWidth);
      const Bytes top = y + (static_cast<Bytes>(cell.lane) * kLaneHeight);
      const Bytes width = cell.width * kByteWidth;
      const Bytes cellHeight = cell.isInLane ? kLaneHeight : height;
      body += fmt::format(
          "<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" class=\"{}\"><title>{}: {} at {}{}</title></rect>\n",
          left, top, width, cellHeight, cssClassOf(row, panel.view), xmlText(row.name), counted(row.size, "byte"),
          row.offset, row.note.empty() ? "" : ", " + xmlText(row.note));
      const Bytes middle = left + (width / 2);
      const Bytes centre = top + (cellHeight / 2);
      if (isFolded) text(middle, centre + 4, counted(line.size, "more byte"), "faint", "middle");
      if (cell.hasLabel) label(row, middle, centre, width - 4);
    }
    return y + height;
  }

  void label(const Row& row, Bytes x, Bytes y, Bytes room) {
    if (row.kind == Row::Kind::Field) {
      text(x, y - 2, fitted(row.name, room), "bold", "middle");
      text(x, y + 11, fitted(row.type, room), "faint", "middle");
    } else {
      text(x, y + 4, fitted(row.kind == Row::Kind::Padding ? fmt::format("pad {}", row.size) : row.name, room), "faint",
           "middle");
    }
  }

  Bytes cacheLine_;
};

}  // namespace

void writeLayoutSvg(io::Sink& sink, const Snapshot& snapshot, const RowOptions& options) {
  constexpr std::size_t kMostRows = 1'000;
  if (snapshot.types().size() != 1) {
    throw InputError(
        fmt::format("--format svg draws one type, and there are {}\nName one with --type, or use --format html.",
                    snapshot.types().size()));
  }
  const Sheet sheet = sheetOf(snapshot.types().front(), {}, options.depth);
  const std::string heading = sheet.kind + ' ' + sheet.name;
  SvgDrawing drawing(options.cacheLine);
  Bytes width = 0;
  Bytes bottom = kMargin + kTextHeight;
  for (const std::vector<Panel>& strip : sheet.strips) {
    const Bytes top = bottom + 10;
    Bytes x = kMargin / 2;
    for (const Panel& panel : strip) {
      if (panel.rows.size() > kMostRows) {
        throw InputError(fmt::format("--format svg draws at most {} fields and holes\nUse --format html.",
                                     withThousands(kMostRows)));
      }
      bottom = std::max(bottom, drawing.panel(panel, x, top));
      x += kPanelWidth + kMargin;
    }
    width = std::max(width, x + (kMargin / 2));
  }
  drawing.text(kMargin, kMargin + 12, fitted(heading, (width - (2 * kMargin)) * 3 / 4), "name");
  const Bytes height = bottom + kMargin;
  sink.write(fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" role=\"img\">\n"
      "<title>The layout of {2}</title>\n{3}<rect x=\"1\" y=\"1\" width=\"{4}\" height=\"{5}\" rx=\"8\" "
      "class=\"sheet\"/>\n"
      "{6}</svg>\n",
      width, height, xmlText(heading), kSvgStyle, width - 2, height - 2, drawing.body));
}

}  // namespace clrlayout::report
