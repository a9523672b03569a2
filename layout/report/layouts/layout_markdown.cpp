#include "layout/report/layouts/layout_markdown.h"

#include <fmt/core.h>

#include "layout/report/formats/markdown.h"
#include "layout/report/pictures/summary.h"

namespace clrlayout::report {
namespace {

void writeMarkdownRows(io::Sink& sink, const std::vector<Row>& rows) {
  markdown::beginTable(sink, {"Offset", "Size", "Type", "Field", "Note"}, "rrlll");
  for (const Row& row : rows) {
    std::string name;
    for (int level = 0; level < row.depth; ++level) name += "&emsp;";
    name += row.kind == Row::Kind::Field ? markdown::code(row.name) : '*' + markdown::text(row.name) + '*';
    markdown::addRow(sink, {std::to_string(row.offset), row.size > 0 ? std::to_string(row.size) : "",
                            markdown::code(row.type), name, markdown::text(row.note)});
  }
  sink.write("\n");
}

void writeMarkdownGroup(io::Sink& sink, const TypeEntry& entry, const LayoutGroup& group, const RowOptions& options) {
  const TypeLayout& type = *group.layout;
  if (type.error) {
    sink.write(fmt::format("**{}:** {}\n\n", describe(type.error->kind), markdown::text(describeCause(*type.error))));
    return;
  }
  writeMarkdownRows(sink, rowsOf(type, LayoutView::Managed, options));
  sink.write(fmt::format("- {}\n", markdown::text(summarize(entry, group))));
  if (type.defect) sink.write(fmt::format("- **runtime defect:** {}\n", markdown::text(type.defect->message)));
  for (const std::string& remark : remarksOn(type)) sink.write(fmt::format("- {}\n", markdown::text(remark)));
  sink.write("\n");
  if (!marshalsDifferently(type)) return;
  sink.write(fmt::format("Marshaled: {}\n\n", summarize(*type.marshaled)));
  writeMarkdownRows(sink, rowsOf(type, LayoutView::Marshaled, options));
}

}  // namespace

void writeLayoutsMarkdown(io::Sink& sink, const Snapshot& snapshot, const RowOptions& options) {
  for (const TypeEntry& entry : snapshot.types()) {
    sink.write(fmt::format("## {} {}\n\n", keywordOf(*entry.layouts.front()), markdown::code(titleOf(entry))));
    if (const std::string place = toString(locationOf(entry)); !place.empty()) {
      sink.write(fmt::format("Declared at {}\n\n", markdown::code(place)));
    }
    const std::vector<LayoutGroup> groups = groupsToShow(entry);
    for (const LayoutGroup& group : groups) {
      sink.write(fmt::format("### {}\n\n", describePlatforms(group.platforms)));
      if (&group != &groups.front()) {
        const std::string difference = describeDifference(*groups.front().layout, *group.layout);
        sink.write(fmt::format("Differs in {}.\n\n", markdown::text(difference)));
      }
      writeMarkdownGroup(sink, entry, group, options);
    }
  }
  sink.write(summarize(snapshot) + '\n');
  for (const std::string& note : snapshot.platformNotes()) sink.write(markdown::text(note) + '\n');
}

}  // namespace clrlayout::report
