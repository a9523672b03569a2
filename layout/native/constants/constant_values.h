#pragma once

#include <span>

#include "layout/native/constants/constant_comparison.h"

namespace clrlayout::native {

/// Sets the values and the verdict, and the reason, message or assumption that goes with it.
void judgeConstant(const ConstantDecl& ours, const CConstant& theirs, ConstantComparison& comparison);

/// Gives the mismatches among one constant's comparisons a fix that is right on all of their platforms.
void settleConstantFix(std::span<ConstantComparison> comparisons);

}  // namespace clrlayout::native
