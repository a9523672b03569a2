#include "layout/check/header_gate.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_set>

#include "layout/baseline/baseline_file.h"
#include "layout/check/silencer.h"
#include "layout/support/text.h"
#include "layout/workspace/findings.h"

namespace clrlayout::check {
namespace {

/// Gives the snapshot's diagnostics without the errors about unresolved types that have nothing to do with the headers.
/// An application's classes often derive from packages that are not among the inputs.
std::vector<Diagnostic> diagnosticsThatBearOn(const native::CrosscheckResult& result, const Snapshot& snapshot) {
  std::vector<Diagnostic> known = snapshot.diagnostics();
  if (std::erase_if(known, [](const Diagnostic& each) { return each.code == Code::Unresolved; }) == 0) return known;
  std::unordered_set<const TypeLayout*> concerned;
  for (const native::Comparison& comparison : result.comparisons) concerned.insert(comparison.type);
  for (const native::Discrepancy& discrepancy : result.discrepancies) concerned.insert(discrepancy.type);

  std::vector<TypeEntry> compared;
  std::vector<TypeEntry> otherStructs;
  for (const TypeEntry& entry : snapshot.types()) {
    if (std::ranges::any_of(entry.layouts, [&](const TypeLayout* type) { return concerned.contains(type); })) {
      compared.push_back(entry);
    } else if (entry.layouts.front()->shape == Shape::Struct) {
      otherStructs.push_back(entry);
    }
  }
  DiagnosticSet found;
  for (const Diagnostic& diagnostic : known) found.add(diagnostic);
  addLayoutFindings(found, compared, known);
  // Such a struct might pair with a C type if it could be laid out, so the user should know.
  DiagnosticSet others;
  addLayoutFindings(others, otherStructs, known);
  for (Diagnostic& diagnostic : others.sorted({})) {
    if (diagnostic.code == Code::Unresolved) diagnostic.severity = Severity::Warning;
    found.add(diagnostic);
  }
  return found.sorted(snapshot.platforms());
}

bool isComparedSomewhere(const baseline::HeaderRecord::mapped_type& comparisons) {
  return std::ranges::any_of(comparisons, [](const auto& each) { return each.second.nativeType.has_value(); });
}

const baseline::RecordedComparison& entryOrNone(const baseline::HeaderRecord& record, const std::string& name,
                                                Platform platform) {
  static const baseline::RecordedComparison kNone;
  const auto type = record.find(name);
  return type != record.end() && type->second.contains(platform) ? type->second.at(platform) : kNone;
}

}  // namespace

HeaderGate::HeaderGate(const Snapshot& snapshot, const Configuration& configuration,
                       native::CrosscheckOptions options) {
  const io::FileSystem& files = snapshot.store().files();
  baseline::HeaderRecord recorded;
  if (!configuration.crosscheck.headers.empty() && !configuration.baseline.empty() &&
      files.exists(configuration.baseline)) {
    recorded = baseline::readBaseline(files, configuration.baseline).headers;
    options.recorded = &recorded;
  }
  const Silencer silencer(snapshot, configuration);
  options.isSilenced = [&](Diagnostic finding) { return silencer.silences(finding); };
  result = native::crosscheck(snapshot, options);

  diagnostics = options.namedTypesOnly ? snapshot.diagnostics() : diagnosticsThatBearOn(result, snapshot);
  DiagnosticSet found;
  for (const Diagnostic& diagnostic : diagnostics) found.add(diagnostic);
  for (const Diagnostic& finding : native::findingsOf(result, snapshot)) found.add(finding);
  diagnostics.insert(diagnostics.end(), result.diagnostics.begin(), result.diagnostics.end());

  std::set<std::string_view> types;
  for (const native::Comparison& comparison : result.comparisons) types.insert(comparison.type->type->decl->fullName);
  outcome = {.findings = found.sorted(snapshot.platforms()),
             .typeCount = std::ssize(types),
             .platforms = snapshot.platforms(),
             .notes = result.notes};
  outcome.notes.insert(outcome.notes.end(), snapshot.platformNotes().begin(), snapshot.platformNotes().end());
  DiagnosticSet silenced;
  for (const native::Discrepancy& each : result.discrepancies) {
    if (each.standing == native::Discrepancy::Standing::Silenced) silenced.add(each.finding);
  }
  outcome.suppressedCount = std::ssize(silenced.sorted({}));
}

std::string noteOnComparisons(const native::CrosscheckResult& result) {
  std::set<std::string_view> compared;
  std::set<std::string_view> waived;
  for (const native::Comparison& comparison : result.comparisons) {
    if (comparison.verdict == native::Verdict::Skipped) continue;
    compared.insert(comparison.type->type->decl->fullName);
    if (comparison.isWaived) waived.insert(comparison.type->type->decl->fullName);
  }
  return fmt::format("Headers: {} compared, {}{} without a partner.", counted(std::ssize(compared), "type"),
                     waived.empty() ? "" : fmt::format("{} of them waived, ", waived.size()), result.unpaired.size());
}

std::optional<Diagnostic> findLostHeaders(const baseline::HeaderRecord& recorded, SourceLocation file) {
  const auto count = std::ranges::count_if(recorded, [](const auto& each) { return isComparedSomewhere(each.second); });
  if (count == 0) return std::nullopt;
  return Diagnostic{
      .code = Code::NotCompared,
      .message = fmt::format("the baseline was written with {} compared with C headers, but no header is configured",
                             counted(count, "type")),
      .location = file,
      .fix = {"restore the configuration's 'crosscheck' section; if it is meant to go, run 'clrlayout check "
              "--update-baseline'"}};
}

std::vector<std::string> notesOnUpdate(const baseline::HeaderRecord& before, const baseline::HeaderRecord& after) {
  std::set<std::string_view> lost;
  for (const auto& [name, comparisons] : before) {
    for (const auto& [platform, old] : comparisons) {
      if (old.nativeType && !entryOrNone(after, name, platform).nativeType) lost.insert(name);
    }
  }
  std::set<std::string_view> accepted;
  for (const auto& [name, comparisons] : after) {
    for (const auto& [platform, now] : comparisons) {
      if (!std::ranges::includes(entryOrNone(before, name, platform).waived, now.waived)) accepted.insert(name);
    }
  }
  std::vector<std::string> notes;
  if (!lost.empty()) {
    notes.push_back(fmt::format("Baseline: dropped comparisons with the headers of {}.", fmt::join(lost, ", ")));
  }
  if (!accepted.empty()) {
    notes.push_back(fmt::format("Baseline: pinned newly waived differences of {}.", fmt::join(accepted, ", ")));
  }
  return notes;
}

}  // namespace clrlayout::check
