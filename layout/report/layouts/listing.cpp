#include "layout/report/layouts/listing.h"

#include <fmt/format.h>

#include "layout/engine/inspect/holes.h"
#include "layout/report/formats/diagnostics_json.h"
#include "layout/report/formats/markdown.h"
#include "layout/report/layouts/layout_text.h"
#include "layout/report/pictures/summary.h"
#include "layout/support/text.h"

namespace clrlayout::report {
namespace {

constexpr std::string_view kListingAlignments = "rrrlllll";

std::string yesOrNo(bool value) {
  return value ? "yes" : "no";
}

std::vector<std::string> listingHeadings() {
  return {"size", "padding", "saving", "blittable", "differs", "kind", "type", ""};
}

std::vector<std::string> listingCells(const analysis::TypeFigures& type, std::string title) {
  std::vector<std::string> cells{"-", "-", "-", "-"};
  if (type.isLaidOut()) {
    cells = {describeSize(type), withThousands(type.padding), withThousands(type.savedBytes()),
             yesOrNo(type.isBlittable)};
  }
  std::string problem(type.error ? describe(*type.error) : "");
  if (type.error && type.isLaidOut()) problem += " on some platforms";
  if (!type.isLaidOut() && type.lowerBound > 0) problem += ", at least " + counted(type.lowerBound, "byte");
  cells.insert(cells.end(), {yesOrNo(type.differsByPlatform), std::string(keywordOf(*type.entry->layouts.front())),
                             std::move(title), std::move(problem)});
  return cells;
}

std::string summarizeListing(const Snapshot& snapshot, Listing types) {
  return fmt::format("Listed {} of {}, for {}.", withThousands(std::ssize(types)),
                     counted(std::ssize(snapshot.types()), "type"), describePlatforms(snapshot.platforms()));
}

/// Quotes a cell, and puts `'` before what a spreadsheet would run as a formula: `=1+1` becomes `'=1+1`. Some
/// spreadsheets also split at semicolons inside quotes, so the text after each semicolon is treated in the same way.
std::string csvText(std::string_view text) {
  constexpr std::string_view kFormulaStarts = "=+-@";
  std::string cell;
  bool isAtStart = true;
  for (const char c : toPrintable(text)) {
    if (isAtStart && kFormulaStarts.find(c) != std::string_view::npos) cell += '\'';
    isAtStart = c == ';' || (isAtStart && (c == ' ' || c == '"'));
    cell.append(c == '"' ? 2 : 1, c);
  }
  return cell.find_first_of(",;\"") == std::string::npos ? cell : '"' + cell + '"';
}

void writePlatformFigures(io::JsonWriter& json, const analysis::TypeFigures& type) {
  json.key("platforms").beginArray();
  for (std::size_t i = 0; i < type.entry->layouts.size(); ++i) {
    const TypeLayout& layout = *type.entry->layouts[i];
    writePlatform(json.beginObject(io::JsonWriter::Lines::One), layout.platform);
    if (layout.error) {
      json.key("error").string(nameOf(layout.error->kind));
      if (layout.error->leastSize) json.key("leastSize").number(*layout.error->leastSize);
    } else {
      json.key("size").number(layout.leadingSize()).key("padding").number(paddingOf(layout, *layout.managed));
      json.key("saving").number(type.saving ? layout.leadingSize() - type.saving->sizes[i].after : 0);
      json.key("blittable").boolean(!layout.notBlittable);
    }
    json.end();
  }
  json.end();
}

}  // namespace

std::string describeSize(const analysis::TypeFigures& type) {
  return (type.leastSize < type.size ? withThousands(type.leastSize) + '-' : "") + withThousands(type.size);
}

void writeListing(Terminal& terminal, const Snapshot& snapshot, Listing types) {
  Table table(kListingAlignments);
  if (!types.empty()) table.add(listingHeadings(), Style::Faint);
  for (const analysis::TypeFigures& type : types) {
    table.add(listingCells(type, titleOf(*type.entry)), type.error ? Style::Red : Style::Plain);
  }
  table.writeTo(terminal);
  terminal.line(summarizeListing(snapshot, types));
  writePlatformNotes(terminal, snapshot);
}

void writeListingMarkdown(io::Sink& sink, const Snapshot& snapshot, Listing types) {
  markdown::beginTable(sink, listingHeadings(), kListingAlignments);
  for (const analysis::TypeFigures& type : types) {
    markdown::addRow(sink, listingCells(type, markdown::code(titleOf(*type.entry))));
  }
  sink.write('\n' + summarizeListing(snapshot, types) + '\n');
  for (const std::string& note : snapshot.platformNotes()) sink.write(markdown::text(note) + '\n');
}

void writeListingCsv(io::Sink& sink, Listing types) {
  sink.write("type,kind,size,least_size,padding,saving,blittable,differs,error,file,line,platforms\r\n");
  for (const analysis::TypeFigures& type : types) {
    const SourceLocation location = locationOf(*type.entry);
    std::vector<Platform> platforms;
    platforms.reserve(type.entry->layouts.size());
    for (const TypeLayout* layout : type.entry->layouts) platforms.push_back(layout->platform);
    const std::string figures = fmt::format("{},{},{},{},{}", type.size, type.leastSize, type.padding,
                                            type.savedBytes(), yesOrNo(type.isBlittable));
    sink.write(fmt::format(
        "{},{},{},{},{},{},{},{}\r\n", csvText(titleOf(*type.entry)), keywordOf(*type.entry->layouts.front()),
        type.isLaidOut() ? figures : ",,,,", yesOrNo(type.differsByPlatform), type.error ? nameOf(*type.error) : "",
        location.file != nullptr ? csvText(location.file->path) : "",
        location.hasLine() ? std::to_string(positionOf(location).line) : "", csvText(describePlatforms(platforms))));
  }
}

void writeListingJson(io::Sink& sink, const Snapshot& snapshot, Listing types) {
  io::JsonWriter json(sink);
  beginDocument(json);
  json.key("types").beginArray();
  for (const analysis::TypeFigures& type : types) {
    const TypeEntry& entry = *type.entry;
    json.beginObject().key("type").string(entry.name).key("kind").string(nameOf(entry.layouts.front()->shape));
    if (!entry.program.empty()) json.key("program").string(entry.program);
    writeLocation(json, locationOf(entry));
    if (type.isLaidOut()) {
      json.key("size").number(type.size).key("padding").number(type.padding);
      json.key("saving").number(type.savedBytes()).key("blittable").boolean(type.isBlittable);
    }
    json.key("differsByPlatform").boolean(type.differsByPlatform);
    if (type.error) json.key("error").string(nameOf(*type.error));
    writePlatformFigures(json, type);
    json.end();
  }
  json.end();
  writeBuilds(json, snapshot.usedBuilds());
  writeDiagnostics(json, snapshot.diagnostics());
  writeStrings(json, "notes", snapshot.platformNotes());
  json.end();
}

}  // namespace clrlayout::report
