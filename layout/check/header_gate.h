#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "layout/baseline/header_record.h"
#include "layout/check/outcome.h"
#include "layout/config/configuration.h"
#include "layout/repair/repairs.h"

/// Turns a comparison with headers into findings, for `crosscheck` and for `check`.
namespace clrlayout::check {

/// Asks for verified fixes, which take further snapshots.
struct FixRequest {
  /// What the snapshot was made with.
  const Request* request = nullptr;
  /// These are as in repair::RepairOptions.
  bool isForced = false;
  bool areEditsWanted = false;
};

/// One run of `crosscheck`. Comments, the baseline, and the configuration's `ignore` and `rules` count as in `check`.
class HeaderGate {
 public:
  /// The snapshot and the configuration outlive it. Throws InputError where the work cannot be done. Without a request
  /// for fixes, the advice in the findings is not verified. `headers` are as in `native::crosscheck`.
  HeaderGate(const Snapshot& snapshot, const Configuration& configuration, native::CrosscheckOptions options,
             FixRequest fixes = {}, std::shared_ptr<const native::ParsedUserHeaders> headers = nullptr);

  native::CrosscheckResult result;
  repair::Repairs repairs;
  /// Every finding, for the formats that have no comparisons.
  Outcome outcome;
  /// The findings other than the mismatches.
  std::vector<Diagnostic> diagnostics;
};

/// Verifies the fixes for a result and puts them into it. What the configuration or a comment silences is left alone.
repair::Repairs repairWith(const Configuration& configuration, native::CrosscheckResult& result,
                           const Snapshot& snapshot, const FixRequest& fixes, const native::CrosscheckOptions& options);

/// Gives the line that says how many types were compared.
std::string noteOnComparisons(const native::CrosscheckResult& result);

/// Gives the finding for a gate that has lost its headers, if the baseline in `file` has types that were compared.
std::optional<Diagnostic> findLostHeaders(const baseline::HeaderRecord& recorded, SourceLocation file);

/// Says which comparisons an update of the baseline gives up, and which differences it newly accepts.
std::vector<std::string> notesOnUpdate(const baseline::HeaderRecord& before, const baseline::HeaderRecord& after);

}  // namespace clrlayout::check
