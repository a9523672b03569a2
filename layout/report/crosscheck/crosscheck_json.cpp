#include "layout/report/crosscheck/crosscheck_json.h"

#include <unordered_map>

#include "layout/model/type_name.h"
#include "layout/report/formats/diagnostics_json.h"

namespace clrlayout::report {
namespace {

void writeNameOrNull(io::JsonWriter& json, std::string_view key, std::string_view name) {
  name.empty() ? json.key(key).null() : json.key(key).string(name);
}

void writeBothPlaces(io::JsonWriter& json, SourceLocation ours, const native::Place& theirs) {
  writeLocation(json, ours);
  if (theirs.file.empty()) return;
  json.key("nativeFile").string(theirs.file).key("nativeLine").number(theirs.line);
  json.key("nativeColumn").number(theirs.column);
}

using DiscrepancyIndex = std::unordered_map<const native::Difference*, const native::Discrepancy*>;

void writeStanding(io::JsonWriter& json, const native::Discrepancy& discrepancy) {
  json.key("key").string(discrepancy.key);
  if (!discrepancy.isExcused()) return;
  json.key("waived").boolean(true);
  if (!discrepancy.reason.empty()) json.key("waiverReason").string(discrepancy.reason);
}

void writeNativeDifference(io::JsonWriter& json, const native::Difference& difference,
                           const DiscrepancyIndex& discrepancies) {
  const FieldDecl* field = difference.field != nullptr ? difference.field->decl : nullptr;
  const native::CField* theirs = difference.nativeField;
  json.beginObject();
  writeNameOrNull(json, "field", field != nullptr ? field->name : "");
  writeNameOrNull(json, "nativeField", theirs != nullptr ? theirs->name : "");
  json.key("kind").string(nameOf(difference.kind)).key("message").string(difference.message);
  if (!difference.fix.empty()) json.key("fix").string(difference.fix);
  if (const auto found = discrepancies.find(&difference); found != discrepancies.end()) {
    writeStanding(json, *found->second);
  }
  writeBothPlaces(json, field != nullptr ? field->location : SourceLocation(),
                  theirs != nullptr ? theirs->place : native::Place());
  json.end();
}

void writeComparisonJson(io::JsonWriter& json, const native::Comparison& comparison,
                         const DiscrepancyIndex& discrepancies) {
  const TypeRef& type = *comparison.type->type;
  const native::Record* record = comparison.record;
  json.beginObject().key("type").string(reflectionName(type));
  writeNameOrNull(json, "native", record != nullptr ? record->name : "");
  writePlatform(json, comparison.type->platform);
  json.key("verdict").string(nameOf(comparison.verdict));
  if (!comparison.reason.empty()) json.key("reason").string(comparison.reason);
  if (comparison.pairedBy) json.key("pairedBy").string(rowOf(*comparison.pairedBy).name);
  if (comparison.isWaived) json.key("waived").boolean(true);
  json.key("layout").string(nameOf(comparison.view));
  if (comparison.verdict != native::Verdict::Skipped && record->isComplete) {
    json.key("size").number(layoutIn(*comparison.type, comparison.view)->size).key("nativeSize").number(record->size);
  }
  writeBothPlaces(json, type.decl != nullptr ? type.decl->location : SourceLocation(),
                  record != nullptr ? record->place : native::Place());
  json.key("differences").beginArray();
  for (const native::Difference& difference : comparison.differences) {
    writeNativeDifference(json, difference, discrepancies);
  }
  json.end();
  if (comparison.verdict == native::Verdict::Match) {
    json.key("assumptions").beginArray();
    for (const native::Assumption& assumption : comparison.assumptions) {
      json.beginObject().key("rule").string(nameOf(assumption.rule));
      writeNameOrNull(json, "field", assumption.field != nullptr ? assumption.field->decl->name : "");
      json.key("message").string(assumption.message).end();
    }
    json.end();
  }
  if (comparison.shiftedFields > 0) json.key("shiftedFields").number(comparison.shiftedFields);
  if (!comparison.noSingleDeclaration.empty()) json.key("noSingleDeclaration").string(comparison.noSingleDeclaration);
  json.end();
}

}  // namespace

void writeCrosscheckJson(io::Sink& sink, const native::CrosscheckResult& result,
                         std::span<const Diagnostic> diagnostics) {
  DiscrepancyIndex discrepancies;
  for (const native::Discrepancy& each : result.discrepancies) discrepancies.emplace(each.difference, &each);
  io::JsonWriter json(sink);
  beginDocument(json);
  json.key("comparisons").beginArray();
  for (const native::Comparison& comparison : result.comparisons) {
    writeComparisonJson(json, comparison, discrepancies);
  }
  json.end();
  json.key("unpaired").beginArray();
  for (const native::UnpairedType& type : result.unpaired) json.string(type.name);
  json.end();
  json.key("suggestions").beginObject();
  for (const native::UnpairedType& type : result.unpaired) {
    if (!type.nearest.empty()) json.key(type.name).string(type.nearest);
  }
  json.end();
  writeStrings(json, "notes", result.notes);
  writeDiagnostics(json, diagnostics);
  json.end();
}

}  // namespace clrlayout::report
