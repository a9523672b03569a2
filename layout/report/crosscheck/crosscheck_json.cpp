#include "layout/report/crosscheck/crosscheck_json.h"

#include <unordered_map>

#include "layout/model/type_name.h"
#include "layout/native/waivers/difference_key.h"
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

/// Leads from a difference of a type or a call, or from a constant, to its discrepancy.
using DiscrepancyIndex = std::unordered_map<const void*, const native::Discrepancy*>;

void writeStanding(io::JsonWriter& json, const void* difference, const DiscrepancyIndex& discrepancies) {
  const auto found = discrepancies.find(difference);
  if (found == discrepancies.end()) return;
  const native::Discrepancy& discrepancy = *found->second;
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
  writeStanding(json, &difference, discrepancies);
  writeBothPlaces(json, field != nullptr ? field->location : SourceLocation(),
                  theirs != nullptr ? theirs->place : native::Place());
  json.end();
}

template <typename Compared>
void writeVerdict(io::JsonWriter& json, const Compared& compared, Platform platform) {
  writePlatform(json, platform);
  json.key("verdict").string(nameOf(compared.verdict));
  if (!compared.reason.empty()) json.key("reason").string(compared.reason);
}

template <typename Compared>
void writeAssumptions(io::JsonWriter& json, const Compared& compared) {
  if (compared.verdict != native::Verdict::Match) return;
  json.key("assumptions").beginArray();
  for (const native::Assumption& assumption : compared.assumptions) {
    json.beginObject().key("rule").string(nameOf(assumption.rule));
    writeNameOrNull(json, "field", assumption.field != nullptr ? assumption.field->decl->name : "");
    json.key("message").string(assumption.message).end();
  }
  json.end();
}

std::string_view wordForCall(native::CallComparison::Kind kind) {
  switch (kind) {
    case native::CallComparison::Kind::Import: return "import";
    case native::CallComparison::Kind::Callback: return "callback";
    case native::CallComparison::Kind::ComMethod: break;
  }
  return "com-method";
}

void writeCallJson(io::JsonWriter& json, const native::CallComparison& call, const DiscrepancyIndex& discrepancies) {
  json.beginObject().key("method").string(call.fullName());
  writeNameOrNull(json, "native", call.nativeName);
  writeVerdict(json, call, call.platform);
  json.key("kind").string(wordForCall(call.kind));
  if (call.isWaived) json.key("waived").boolean(true);
  writeBothPlaces(json, call.location, call.nativePlace);
  json.key("differences").beginArray();
  for (const native::CallDifference& difference : call.differences) {
    writeNameOrNull(json.beginObject(), "parameter", difference.parameter);
    json.key("severity").string(nameOf(difference.severity)).key("kind").string(nameOf(difference.kind));
    json.key("message").string(difference.message);
    if (!difference.fix.empty()) json.key("fix").string(difference.fix);
    writeStanding(json, &difference, discrepancies);
    writeLocation(json, difference.location);
    json.end();
  }
  writeAssumptions(json.end(), call);
  json.end();
}

void writeConstantJson(io::JsonWriter& json, const native::ConstantComparison& constant,
                       const DiscrepancyIndex& discrepancies) {
  json.beginObject().key("member").string(constant.fullName()).key("native").string(constant.nativeName);
  writeVerdict(json, constant, constant.platform);
  if (constant.value) json.key("value").number(native::toString(*constant.value));
  if (constant.nativeValue) json.key("nativeValue").number(native::toString(*constant.nativeValue));
  if (!constant.message.empty()) json.key("message").string(constant.message);
  if (!constant.fix.empty()) json.key("fix").string(constant.fix);
  writeStanding(json, &constant, discrepancies);
  writeBothPlaces(json, constant.location, constant.nativePlace);
  writeAssumptions(json, constant);
  json.end();
}

void writeComparisonJson(io::JsonWriter& json, const native::Comparison& comparison,
                         const DiscrepancyIndex& discrepancies) {
  const TypeRef& type = *comparison.type->type;
  const native::Record* record = comparison.record;
  json.beginObject().key("type").string(reflectionName(type));
  writeNameOrNull(json, "native", record != nullptr ? record->name : "");
  writeVerdict(json, comparison, comparison.type->platform);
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
  writeAssumptions(json, comparison);
  if (comparison.shiftedFields > 0) json.key("shiftedFields").number(comparison.shiftedFields);
  if (!comparison.noSingleDeclaration.empty()) json.key("noSingleDeclaration").string(comparison.noSingleDeclaration);
  json.end();
}

void writeRepairsJson(io::JsonWriter& json, const repair::Repairs& repairs, bool isWritten) {
  json.key("fixes").beginArray();
  for (const repair::Repair& each : repairs.subjects) {
    const bool isApplied = isWritten && each.status == repair::Repair::Status::Fixed;
    json.beginObject().key("subject").string(each.subject);
    json.key("status").string(isApplied ? "written" : nameOf(each.status));
    if (!each.reason.empty()) json.key("reason").string(each.reason);
    writeStrings(json, "changes", each.descriptions);
    writeStrings(json, "changedTypes", each.changedTypes);
    writeStrings(json, "affectedUses", each.affectedUses);
    json.end();
  }
  json.end();
}

}  // namespace

void writeCrosscheckJson(io::Sink& sink, const native::CrosscheckResult& result,
                         std::span<const Diagnostic> diagnostics, const repair::Repairs& repairs, bool isWritten) {
  DiscrepancyIndex discrepancies;
  for (const native::Discrepancy& each : result.discrepancies) {
    discrepancies.insert({{each.difference, &each}, {each.callDifference, &each}, {each.constant, &each}});
  }
  io::JsonWriter json(sink);
  beginDocument(json);
  json.key("comparisons").beginArray();
  for (const native::Comparison& comparison : result.comparisons) {
    writeComparisonJson(json, comparison, discrepancies);
  }
  json.end();
  json.key("functions").beginArray();
  for (const native::CallComparison& call : result.functions) writeCallJson(json, call, discrepancies);
  json.end().key("constants").beginArray();
  for (const native::ConstantComparison& each : result.constants) writeConstantJson(json, each, discrepancies);
  json.end();
  json.key("unpaired").beginArray();
  for (const native::UnpairedType& type : result.unpaired) json.string(type.name);
  json.end();
  json.key("suggestions").beginObject();
  for (const native::UnpairedType& type : result.unpaired) {
    if (!type.nearest.empty()) json.key(type.name).string(type.nearest);
  }
  json.end();
  if (!repairs.subjects.empty()) writeRepairsJson(json, repairs, isWritten);
  writeStrings(json, "notes", result.notes);
  writeDiagnostics(json, diagnostics);
  json.end();
}

}  // namespace clrlayout::report
