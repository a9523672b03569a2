#pragma once

#include <unordered_set>
#include <vector>

#include "layout/native/crosscheck.h"

namespace clrlayout::native {

/// What pairing found out, beside the comparisons.
struct PairedTypes {
  /// The types that were compared or skipped, by themselves or as part of another.
  std::unordered_set<const TypeLayout*> paired;
  /// The first use of each type by a function that the headers declare.
  std::vector<NativeUse> declaredUses;
};

/// Lists each difference of each mismatching type, of each call and of each constant. Then come the types that were not
/// compared, although a function of the headers takes them or the baseline says that they once were. The discrepancies
/// point into `result`.
std::vector<Discrepancy> findDiscrepancies(const CrosscheckResult& result, const PairedTypes& types,
                                           const Snapshot& snapshot, const CrosscheckOptions& options);

}  // namespace clrlayout::native
