#include "layout/native/crosscheck.h"

#include <algorithm>
#include <map>

#include "layout/diagnostics/diagnostic_set.h"
#include "layout/model/type_name.h"
#include "layout/native/compare/explain/settle_fixes.h"
#include "layout/native/natural_check.h"
#include "layout/native/pairing/type_kinds.h"
#include "layout/native/user_headers.h"
#include "layout/native/waivers/waivers.h"

namespace clrlayout::native {
namespace {

/// Puts the snapshot's types first, in its order, and then the others that P/Invokes use. A type that several programs
/// share is kept once, as a mismatch if it is one in any of them.
void sortComparisons(const Snapshot& snapshot, std::vector<Comparison>& comparisons) {
  std::unordered_map<const TypeLayout*, std::size_t> ranks;
  for (std::size_t i = 0; i < snapshot.types().size(); ++i) {
    for (const TypeLayout* type : snapshot.types()[i].layouts) ranks[type] = i;
  }
  std::map<std::tuple<std::size_t, std::string, std::string, Runtime, Target>, Comparison> sorted;
  for (Comparison& comparison : comparisons) {
    const auto rank = ranks.find(comparison.type);
    const bool isListed = rank != ranks.end();
    const Platform platform = comparison.type->platform;
    Comparison& kept =
        sorted[{isListed ? rank->second : SIZE_MAX, isListed ? "" : reflectionName(*comparison.type->type),
                comparison.record != nullptr ? comparison.record->name : "", platform.runtime, platform.target}];
    if (kept.type == nullptr || comparison.verdict == Verdict::Mismatch) kept = std::move(comparison);
  }
  comparisons.clear();
  for (auto& entry : sorted) comparisons.push_back(std::move(entry.second));
}

}  // namespace

bool CrosscheckResult::fails() const {
  return std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity) > 0 ||
         std::ranges::any_of(discrepancies, &Discrepancy::fails);
}

CrosscheckResult crosscheck(const Snapshot& snapshot, const CrosscheckOptions& options,
                            std::shared_ptr<const ParsedUserHeaders> headers) {
  if (options.headers.empty() && !(options.clangArguments.empty() && options.compileDatabase.empty() &&
                                   options.packages.empty() && options.map.empty())) {
    throw InputError(
        "Clang arguments, packages, a compile database and a map are for headers, and no header was given");
  }
  const LoadedClang clang = loadClang();
  std::vector<ProgramTypes> programs = typesByProgram(snapshot);
  const std::vector<Waiver> waivers = resolveWaivers(programs, options);
  CrosscheckResult result;
  result.headers = std::move(headers);
  PairedTypes paired;
  if (options.headers.empty()) {
    for (ProgramTypes& program : programs) {
      std::erase_if(program.types, [](const TypeLayout* type) { return !isMeantForItsTarget(*type); });
    }
    checkAgainstNaturalCpp(clang, programs, options, result);
  } else {
    paired = checkAgainstUserHeaders(clang, snapshot, programs, options, result);
  }
  sortComparisons(snapshot, result.comparisons);
  if (!options.headers.empty()) settleFixes(result.comparisons, snapshot);

  result.discrepancies = findDiscrepancies(result, paired, snapshot, options);
  DiagnosticSet found;
  for (const Diagnostic& diagnostic : result.diagnostics) found.add(diagnostic);
  for (Diagnostic& diagnostic : applyWaivers(waivers, snapshot, options, result)) {
    if (!options.weigh || options.weigh(diagnostic)) found.add(diagnostic);
  }
  for (const Discrepancy& each : result.discrepancies) {
    if (each.isAboutUncomparedType() && !each.isExcused()) found.add(each.finding);
  }
  result.diagnostics = found.sorted(snapshot.platforms());
  return result;
}

std::vector<Diagnostic> findingsOf(const CrosscheckResult& result, const Snapshot& snapshot) {
  DiagnosticSet found;
  for (const Diagnostic& diagnostic : result.diagnostics) found.add(diagnostic);
  for (const Discrepancy& each : result.discrepancies) {
    if (!each.isAboutUncomparedType() && !each.isExcused()) found.add(each.finding);
  }
  return found.sorted(snapshot.platforms());
}

}  // namespace clrlayout::native
