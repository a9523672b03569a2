#include "layout/report/layouts/layout_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/report/pictures/rows.h"
#include "layout/report/pictures/summary.h"
#include "layout/support/text.h"

namespace clrlayout::report {
namespace {

constexpr std::size_t kBodyIndent = 4;

/// Draws which bytes of its union a field covers: the upper half of four bytes is "[..##]". Large unions are scaled
/// down.
std::string drawLane(const Row& row) {
  constexpr Bytes kWidestLane = 16;
  if (row.unionSize == 0) return {};
  const Bytes cells = std::min(row.unionSize, kWidestLane);
  const Bytes start = row.offset - row.unionOffset;
  const Bytes first = start * cells / row.unionSize;
  const Bytes end = roundUp((start + row.size) * cells, row.unionSize) / row.unionSize;
  std::string lane = "[";
  for (Bytes cell = 0; cell < cells; ++cell) lane += cell >= first && cell < end ? '#' : '.';
  return lane + ']';
}

void writeRows(Terminal& terminal, const TypeLayout& type, LayoutView view, const RowOptions& options) {
  Table table("rrllll");
  table.add({"offset", "size", "type", "field", "", ""}, Style::Faint);
  for (const Row& row : rowsOf(type, view, options)) {
    const std::string indent(static_cast<std::size_t>(row.depth) * 2, ' ');
    std::string offset = std::to_string(row.offset);
    std::string size = std::to_string(row.size);
    if (row.kind == Row::Kind::Field) {
      table.add({std::move(offset), std::move(size), indent + row.type, indent + row.name, drawLane(row), row.note},
                row.unionSize > 0 ? Style::Cyan : Style::Plain);
    } else if (row.kind == Row::Kind::CacheLine) {
      table.add({std::move(offset), "", fmt::format("---- {} ----", row.name)}, Style::Green);
    } else {
      table.add({std::move(offset), std::move(size),
                 fmt::format("{}({}{}{})", indent, row.name, row.note.empty() ? "" : ": ", row.note)},
                row.kind == Row::Kind::Padding ? Style::Yellow : Style::Faint);
    }
  }
  table.writeTo(terminal, kBodyIndent);
}

void writeMarshaled(Terminal& terminal, const TypeLayout& type, const RowOptions& options) {
  terminal.spaces(kBodyIndent).line("marshaled: " + summarize(*type.marshaled), Style::Bold);
  writeRows(terminal, type, LayoutView::Marshaled, options);
}

void writeGroup(Terminal& terminal, const TypeEntry& entry, const LayoutGroup& group, const RowOptions& options) {
  const TypeLayout& type = *group.layout;
  if (type.error) {
    terminal.spaces(kBodyIndent).write(fmt::format("{}: ", describe(type.error->kind)), Style::Red);
    terminal.line(describeCause(*type.error));
    return;
  }
  writeRows(terminal, type, LayoutView::Managed, options);
  terminal.spaces(kBodyIndent).line(summarize(entry, group), Style::Bold);
  if (type.defect) terminal.spaces(kBodyIndent).write("runtime defect: ", Style::Red).line(type.defect->message);
  for (const std::string& remark : remarksOn(type)) terminal.spaces(kBodyIndent).line(remark);
  if (marshalsDifferently(type)) writeMarshaled(terminal, type, options);
}

void writeEntry(Terminal& terminal, const TypeEntry& entry, const RowOptions& options) {
  terminal.write(keywordOf(*entry.layouts.front())).spaces(1).write(entry.title, Style::Bold);
  if (!entry.program.empty()) terminal.write(" in ").write(entry.program);
  if (const std::string place = toString(locationOf(entry)); !place.empty()) {
    terminal.spaces(2).write(place, Style::Faint);
  }
  terminal.endLine();

  const std::vector<LayoutGroup> groups = groupsToShow(entry);
  for (const LayoutGroup& group : groups) {
    terminal.spaces(2).write(describePlatforms(group.platforms), Style::Green);
    if (&group != &groups.front()) {
      terminal.write(" - differs in " + describeDifference(*groups.front().layout, *group.layout), Style::Yellow);
    } else if (groups.size() == 1 && group.platforms.size() > 1) {
      terminal.write(" - the same on each", Style::Faint);
    }
    terminal.endLine();
    writeGroup(terminal, entry, group, options);
  }
  terminal.endLine();
}

}  // namespace

void writeLayouts(Terminal& terminal, const Snapshot& snapshot, const RowOptions& options) {
  for (const TypeEntry& entry : snapshot.types()) writeEntry(terminal, entry, options);
  terminal.line(summarize(snapshot));
  writePlatformNotes(terminal, snapshot);
}

void writePlatformNotes(Terminal& terminal, const Snapshot& snapshot) {
  for (const std::string& note : snapshot.platformNotes()) terminal.line(note, Style::Faint);
}

}  // namespace clrlayout::report
