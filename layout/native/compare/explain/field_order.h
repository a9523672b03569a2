#pragma once

#include <vector>

#include "layout/native/compare/explain/diagnosis.h"

namespace clrlayout::native {

/// Gives the indexes of the C# fields, with those that have partners put into the order of their partners. It adds the
/// swaps and moves that lead there to `faults`.
std::vector<std::size_t> putInCOrder(const FieldPairs& pairs, std::vector<Fault>& faults);

}  // namespace clrlayout::native
