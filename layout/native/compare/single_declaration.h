#pragma once

#include <span>

#include "layout/native/compare/comparison.h"

namespace clrlayout::native {

/// Keeps the fix for one target from breaking another, in the comparisons of one pair of types: it offers the C# type
/// that suits them all, or says why no single declaration can.
void reconcileTargets(std::span<Comparison> pair);

}  // namespace clrlayout::native
