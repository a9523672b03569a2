#pragma once

#include <span>

#include "layout/native/calls/call_comparison.h"

namespace clrlayout::native {

/// Gives each difference a fix that suits every platform on which its function was compared, or none.
void settleCallFixes(std::span<CallComparison> comparisons, const Snapshot& snapshot);

}  // namespace clrlayout::native
