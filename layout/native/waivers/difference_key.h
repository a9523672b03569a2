#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "layout/native/calls/call_comparison.h"
#include "layout/native/compare/comparison.h"
#include "layout/native/constants/constant_comparison.h"

namespace clrlayout::native {

/// The key of a type that was not compared.
inline constexpr std::string_view kNotComparedKey = "not-compared";

/// Gives each difference of a mismatch a short text that changes when the difference does. Users store these keys, so
/// they hold only facts and never the wording of a message.
///
///     field-size Status i1@0:i4@0      an integer of 1 byte at offset 0 in C#, and one of 4 bytes there in C
///     extra-field Handle i8@16:-       C has no such field
///     size - 12:16                     the two types as a whole
std::vector<std::string> keysOf(const Comparison& comparison);

/// Gives a key such as "width Open.flags i4:i8", for the parameter `flags` of the method `Open`.
std::string keyOf(const CallComparison& call, const CallDifference& difference);

/// Gives a key such as "value Failed 2:3".
std::string keyOf(const ConstantComparison& constant);

/// Gives the value in decimal.
std::string toString(const ConstantValue& value);

}  // namespace clrlayout::native
