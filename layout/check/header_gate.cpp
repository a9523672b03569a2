#include "layout/check/header_gate.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_set>

#include "layout/baseline/baseline_file.h"
#include "layout/baseline/empty_inputs.h"
#include "layout/check/silencer.h"
#include "layout/model/type_name.h"
#include "layout/support/text.h"
#include "layout/workspace/findings.h"

namespace clrlayout::check {
namespace {

/// Gives the snapshot's diagnostics without the errors about unresolved types that have nothing to do with the headers.
/// An application's classes often derive from packages that are not among the inputs.
std::vector<Diagnostic> diagnosticsThatBearOn(const native::CrosscheckResult& result, const Snapshot& snapshot) {
  std::vector<Diagnostic> known = snapshot.diagnostics();
  if (std::erase_if(known, [](const Diagnostic& each) { return each.code == Code::Unresolved; }) == 0) return known;
  std::unordered_set<std::string> concerned;
  for (const native::Comparison& comparison : result.comparisons) concerned.insert(displayName(*comparison.type->type));
  for (const native::Discrepancy& discrepancy : result.discrepancies) concerned.insert(discrepancy.owner);

  std::vector<TypeEntry> compared;
  std::vector<TypeEntry> otherStructs;
  for (const TypeEntry& entry : snapshot.types()) {
    if (concerned.contains(displayName(*entry.layouts.front()->type))) {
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

bool hasImports(const Snapshot& snapshot) {
  return std::ranges::any_of(snapshot.programs(),
                             [](const ProgramView& program) { return !NativeUses(program).imports.empty(); });
}

template <typename Compared>
std::int64_t countComparedMembers(const std::vector<Compared>& all) {
  std::set<native::MemberComparison::Key> members;
  for (const Compared& each : all) {
    if (each.verdict != native::Verdict::Skipped) members.insert(each.key());
  }
  return std::ssize(members);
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

HeaderGate::HeaderGate(const Snapshot& snapshot, const Configuration& configuration, native::CrosscheckOptions options,
                       FixRequest fixes, std::shared_ptr<const native::ParsedUserHeaders> headers) {
  const io::FileSystem& files = snapshot.store().files();
  baseline::HeaderRecord recorded;
  if (!configuration.crosscheck.headers.empty() && !configuration.baseline.empty() &&
      files.exists(configuration.baseline)) {
    recorded = baseline::readBaseline(files, configuration.baseline).headers;
    options.recorded = &recorded;
  }
  options.weigh = weigherFor(snapshot, configuration);
  // A binding may have only functions or constants.
  baseline::requireCode(snapshot);
  if (options.headers.empty()) snapshot.requireTypes();
  result = native::crosscheck(snapshot, options, std::move(headers));
  if (snapshot.types().empty() && result.functions.empty() && result.constants.empty() && !hasImports(snapshot)) {
    snapshot.requireTypes();
  }
  if (fixes.request != nullptr) repairs = repairWith(configuration, result, snapshot, fixes, options);

  diagnostics = options.namedTypesOnly ? snapshot.diagnostics() : diagnosticsThatBearOn(result, snapshot);
  DiagnosticSet found;
  for (const Diagnostic& diagnostic : diagnostics) found.add(diagnostic);
  for (const Diagnostic& finding : native::findingsOf(result, snapshot)) found.add(finding);
  diagnostics.insert(diagnostics.end(), result.diagnostics.begin(), result.diagnostics.end());

  std::set<std::string> types;
  for (const native::Comparison& comparison : result.comparisons) types.insert(displayName(*comparison.type->type));
  outcome = {.findings = found.sorted(snapshot.platforms()),
             .typeCount = std::ssize(types),
             .platforms = snapshot.platforms(),
             .notes = result.notes};
  if (!options.headers.empty()) outcome.notes.insert(outcome.notes.begin(), noteOnComparisons(result));
  outcome.notes.insert(outcome.notes.end(), snapshot.platformNotes().begin(), snapshot.platformNotes().end());
  DiagnosticSet silenced;
  for (const native::Discrepancy& each : result.discrepancies) {
    if (each.standing == native::Discrepancy::Standing::Silenced) silenced.add(each.finding);
  }
  outcome.suppressedCount = std::ssize(silenced.sorted({}));
}

repair::Repairs repairWith(const Configuration& configuration, native::CrosscheckResult& result,
                           const Snapshot& snapshot, const FixRequest& fixes,
                           const native::CrosscheckOptions& options) {
  const auto weigher = [&](const Snapshot& source) { return weigherFor(source, configuration); };
  return repair::repairFindings(result, snapshot, *fixes.request, options,
                                {fixes.isForced, weigher, fixes.areEditsWanted});
}

std::string noteOnComparisons(const native::CrosscheckResult& result) {
  std::set<std::string> compared;
  std::set<std::string> waived;
  for (const native::Comparison& comparison : result.comparisons) {
    if (comparison.verdict == native::Verdict::Skipped) continue;
    compared.insert(displayName(*comparison.type->type));
    if (comparison.isWaived) waived.insert(displayName(*comparison.type->type));
  }
  std::string note =
      fmt::format("Headers: {} compared, {}{} without a partner", counted(std::ssize(compared), "type"),
                  waived.empty() ? "" : fmt::format("{} of them waived, ", waived.size()), result.unpaired.size());
  if (!result.functions.empty()) note += "; " + counted(countComparedMembers(result.functions), "function");
  if (!result.constants.empty()) note += "; " + counted(countComparedMembers(result.constants), "constant");
  return note + '.';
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
