#pragma once

#include <span>

#include "layout/native/constants/constant_comparison.h"

namespace clrlayout::native {

/// Sets the values and the verdict, and the reason, message or assumption that goes with it.
void judgeConstant(const ConstantDecl& ours, const CConstant& theirs, ConstantComparison& comparison);

/// How a number is written. By default, only a large one is hexadecimal.
struct NumberStyle {
  /// This is 2, 10 or 16.
  std::optional<int> radix;
  /// Zeros in front make up this many digits.
  std::size_t digits = 0;
  bool isLowerCase = false;
  /// It is kept only where it suits the type, as `u` does a `uint`.
  std::string suffix;
};

/// Writes a value as a C# expression of its type.
std::string literalOf(ConstantValue value, const NumberStyle& style = {});

/// Words the fix that gives a constant this literal, and with `newType` another type.
std::string describeNewValue(std::string_view literal, std::string_view newType);

/// Gives the mismatches among one constant's comparisons a fix that is right on all of their platforms.
void settleConstantFix(std::span<ConstantComparison> comparisons);

}  // namespace clrlayout::native
