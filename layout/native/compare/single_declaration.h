#pragma once

#include <span>

#include "layout/native/compare/comparison.h"

namespace clrlayout::native {

/// Keeps the fix for one target from breaking another. Given the comparisons of one pair of types, it offers the C#
/// type that suits all targets, or says why no single declaration can.
void reconcileTargets(std::span<Comparison> pair);

}  // namespace clrlayout::native
