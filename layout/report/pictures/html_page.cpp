#include "layout/report/pictures/html_page.h"

#include <fmt/core.h>

#include "layout/io/json_writer.h"
#include "layout/report/formats/xml_text.h"
#include "layout/support/text.h"

namespace clrlayout::embedded {

std::string_view htmlPage();
std::string_view htmlStyle();
std::string_view htmlData();
std::string_view htmlByteMap();
std::string_view htmlSheet();
std::string_view htmlIndex();

}  // namespace clrlayout::embedded

namespace clrlayout::report {
namespace {

constexpr auto kOnOneLine = io::JsonWriter::Lines::One;

/// Writes a text that the page shows, unless it is empty.
void writeShown(io::JsonWriter& json, std::string_view key, std::string_view text) {
  if (!text.empty()) json.key(key).string(toPrintable(text));
}

void writeShownList(io::JsonWriter& json, std::string_view key, const std::vector<std::string>& texts) {
  if (texts.empty()) return;
  json.key(key).beginArray();
  for (const std::string& text : texts) json.string(toPrintable(text));
  json.end();
}

void writePageFindings(io::JsonWriter& json, const std::vector<const Diagnostic*>& findings) {
  if (findings.empty()) return;
  json.key("findings").beginArray();
  for (const Diagnostic* finding : findings) {
    json.beginObject().key("severity").string(nameOf(finding->severity)).key("code").string(ruleOf(finding->code).id);
    writeShown(json, "message", finding->message);
    writeShown(json, "place", toString(finding->location));
    if (!finding->platforms.empty()) writeShown(json, "platforms", describePlatforms(finding->platforms));
    writeShown(json, "fix", finding->fix.description);
    json.end();
  }
  json.end();
}

/// Escapes each `<`, since only that character can end a script element or open a comment in one.
void writeDataBlock(io::Sink& sink, std::string_view id, std::string_view lines) {
  sink.write(fmt::format("<script type=\"application/x-ndjson\" id=\"{}\">\n", id));
  for (std::size_t angle = 0; (angle = lines.find('<')) != std::string_view::npos; lines.remove_prefix(angle + 1)) {
    sink.write(lines.substr(0, angle));
    sink.write("\\u003c");
  }
  sink.write(lines);
  sink.write("</script>\n");
}

}  // namespace

int HtmlPage::insideOf(const FieldLayout& field, LayoutView view) {
  if (!canOpen(field) || layoutIn(*field.nested, view) == nullptr) return -1;
  const auto [known, isNew] = insides_.try_emplace({field.nested, view}, -1);
  if (isNew) known->second = addMap({.rows = rowsOf(*field.nested, view), .view = view});
  return known->second;
}

int HtmlPage::addMap(const Panel& panel) {
  io::Sink line;
  io::JsonWriter json(line);
  json.beginArray(kOnOneLine);
  for (std::size_t i = 0; i < panel.rows.size(); ++i) {
    const Row& row = panel.rows[i];
    int inside = i < panel.insides.size() ? panel.insides[i] : -1;
    if (row.field != nullptr) inside = insideOf(*row.field, panel.view);
    json.beginArray().string(inside >= 0 ? "struct" : cssClassOf(row, panel.view)).number(row.offset).number(row.size);
    json.string(toPrintable(row.type)).string(toPrintable(row.name)).string(toPrintable(row.note)).number(inside);
    if (row.field != nullptr) json.number(row.field->decl->offset ? 0 : row.field->alignment);
    json.end();
  }
  json.end();
  const auto [known, isNew] = mapNumbers_.try_emplace(std::move(line.buffer), static_cast<int>(mapNumbers_.size()));
  if (isNew) maps_.write(known->first);
  return known->second;
}

void HtmlPage::add(const Sheet& sheet) {
  io::JsonWriter entry(index_);
  entry.beginObject(kOnOneLine);
  writeShown(entry, "name", sheet.name);
  writeShown(entry, "kind", sheet.kind);
  entry.key("sizeText").string(sheet.sizeText).key("size").number(sheet.size).key("wasted").number(sheet.wasted);
  writeShownList(entry, "tags", sheet.tags);
  entry.end();

  io::JsonWriter json(sheets_);
  json.beginObject(kOnOneLine);
  writeShown(json, "place", sheet.place);
  writeShownList(json, "advice", sheet.advice);
  writePageFindings(json, sheet.findings);
  json.key("strips").beginArray();
  for (const std::vector<Panel>& strip : sheet.strips) {
    json.beginArray();
    for (const Panel& panel : strip) {
      json.beginObject();
      writeShown(json, "title", panel.title);
      writeShown(json, "platforms", panel.platforms);
      writeShown(json, "summary", panel.summary);
      writeShown(json, "error", panel.error);
      writeShownList(json, "remarks", panel.remarks);
      if (!panel.rows.empty()) json.key("map").number(addMap(panel));
      json.key("marks").beginArray();
      for (const Mark& mark : panel.marks) {
        json.beginArray().string(toPrintable(mark.field)).string(toPrintable(mark.text)).boolean(mark.isFinding).end();
      }
      json.end().end();
    }
    json.end();
  }
  json.end().end();
}

void HtmlPage::write(io::Sink& sink) const {
  io::Sink head;
  io::JsonWriter json(head);
  json.beginObject(kOnOneLine).key("cacheLine").number(cacheLine).key("depth").number(depth);
  writeShown(json, "summary", summary);
  writeShownList(json, "notes", notes);
  writePageFindings(json, findings);
  json.end();

  // page.html has a comment of the form <!--name--> wherever something goes.
  std::string_view page = embedded::htmlPage();
  for (std::size_t open = 0; (open = page.find("<!--")) != std::string_view::npos;) {
    const std::size_t close = page.find("-->", open);
    const std::string_view slot = page.substr(open + 4, close - open - 4);
    sink.write(page.substr(0, open));
    page.remove_prefix(close + 3);
    if (slot == "title") {
      sink.write(xmlText(title));
    } else if (slot == "style") {
      sink.write(fmt::format("<style>\n{}</style>", embedded::htmlStyle()));
    } else if (slot == "data") {
      writeDataBlock(sink, "page-data", head.buffer);
      writeDataBlock(sink, "index-data", index_.buffer);
      writeDataBlock(sink, "sheet-data", sheets_.buffer);
      writeDataBlock(sink, "map-data", maps_.buffer);
    } else {
      sink.write(fmt::format("<script>\n{}\n{}\n{}\n{}</script>", embedded::htmlData(), embedded::htmlByteMap(),
                             embedded::htmlSheet(), embedded::htmlIndex()));
    }
  }
  sink.write(page);
}

}  // namespace clrlayout::report
