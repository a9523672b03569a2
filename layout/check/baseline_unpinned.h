#pragma once

#include <vector>

#include "layout/baseline/baseline.h"
#include "layout/diagnostics/diagnostic.h"

namespace clrlayout::check {

/// Warns of the enum values and SAFEARRAY subtypes that are not pinned, because they cannot be evaluated now or could
/// not when `stored` was written. `stored` is null in an update. `file` is the place for a type that has none.
std::vector<Diagnostic> findUnpinnedValues(const baseline::Baseline& current, const baseline::Baseline* stored,
                                           SourceLocation file);

}  // namespace clrlayout::check
