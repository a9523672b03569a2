#pragma once

#include <span>

#include "layout/native/compare/comparison.h"

namespace clrlayout::native {

/// Keeps the fix for one target from breaking another, or a framework of the project. The comparisons of each pair of
/// types must follow one another.
void settleFixes(std::span<Comparison> comparisons, const Snapshot& snapshot);

}  // namespace clrlayout::native
