#pragma once

#include <span>

#include "layout/native/calls/call_comparison.h"

namespace clrlayout::native {

/// Gives each difference a change that suits every platform on which its function was compared, or the reason why
/// there is none. `types` are the comparisons of the structs.
void settleCallFixes(std::span<CallComparison> comparisons, std::span<const Comparison> types,
                     const Snapshot& snapshot);

}  // namespace clrlayout::native
