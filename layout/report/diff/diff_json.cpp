#include "layout/report/diff/diff.h"
#include "layout/report/formats/diagnostics_json.h"

namespace clrlayout::report {
namespace {

void writeDiffSide(io::JsonWriter& json, std::string_view key, const baseline::Variant* side) {
  json.key(key);
  if (side == nullptr) {
    json.null();
    return;
  }
  json.beginObject(io::JsonWriter::Lines::One);
  if (side->error) json.key("error").string(nameOf(*side->error));
  if (side->managed) json.key("size").number(side->managed->size);
  if (side->heapSize != 0) json.key("heapSize").number(side->heapSize);
  if (side->marshaled) json.key("marshaledSize").number(side->marshaled->size);
  json.end();
}

void writeVariantDiff(io::JsonWriter& json, const baseline::VariantDiff& variant) {
  writePlatforms(json.beginObject(), variant.platforms);
  writeDiffSide(json, "before", variant.before);
  writeDiffSide(json, "after", variant.after);
  json.key("changes").beginArray();
  for (const baseline::Change& change : variant.changes) {
    json.beginObject(io::JsonWriter::Lines::One).key("kind").string(nameOf(change.kind));
    json.key("view").string(change.view ? nameOf(*change.view) : "both");
    if (!change.field.empty()) json.key("field").string(change.field);
    if (!change.otherField.empty()) json.key("otherField").string(change.otherField);
    if (!change.cause.empty()) json.key("cause").string(change.cause);
    json.key("message").string(messageOf(change));
    writeLocation(json, change.location);
    json.end();
  }
  json.end().end();
}

}  // namespace

void writeDiffJson(io::Sink& sink, const baseline::Versions& versions) {
  io::JsonWriter json(sink);
  beginDocument(json);
  writePlatforms(json, versions.diff.compared);
  json.key("unchanged").number(versions.diff.unchanged).key("differences").beginArray();
  for (const baseline::TypeDiff& type : versions.diff.types) {
    json.beginObject().key("type").string(type.type().name).key("status").string(nameOf(type.kind));
    if (!type.type().program.empty()) json.key("program").string(type.type().program);
    writeLocation(json, type.type().location);
    json.key("variants").beginArray();
    for (const baseline::VariantDiff& variant : type.variants) writeVariantDiff(json, variant);
    json.end().end();
  }
  json.end();
  writeDiagnostics(json, versions.diagnostics);
  json.key("notes").beginArray();
  for (const std::string& note : versions.notes) json.string(note);
  json.end().end();
}

}  // namespace clrlayout::report
