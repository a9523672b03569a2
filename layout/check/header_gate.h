#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "layout/baseline/header_record.h"
#include "layout/check/outcome.h"
#include "layout/config/configuration.h"
#include "layout/native/crosscheck.h"

/// Turns a comparison with headers into findings, for `crosscheck` and for `check`.
namespace clrlayout::check {

/// One run of `crosscheck`. Comments, the baseline, and the configuration's `ignore` and `rules` count as in `check`.
class HeaderGate {
 public:
  /// The snapshot and the configuration outlive it. Throws InputError where the work cannot be done.
  HeaderGate(const Snapshot& snapshot, const Configuration& configuration, native::CrosscheckOptions options);

  native::CrosscheckResult result;
  /// Every finding, for the formats that have no comparisons.
  Outcome outcome;
  /// The findings other than the mismatches.
  std::vector<Diagnostic> diagnostics;
};

/// Gives the line that says how many types were compared.
std::string noteOnComparisons(const native::CrosscheckResult& result);

/// Gives the finding for a gate that has lost its headers, if the baseline in `file` has types that were compared.
std::optional<Diagnostic> findLostHeaders(const baseline::HeaderRecord& recorded, SourceLocation file);

/// Says which comparisons an update of the baseline gives up, and which differences it newly accepts.
std::vector<std::string> notesOnUpdate(const baseline::HeaderRecord& before, const baseline::HeaderRecord& after);

}  // namespace clrlayout::check
