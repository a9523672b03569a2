#pragma once

#include <optional>
#include <span>
#include <string>

#include "layout/native/clang/interface.h"
#include "layout/native/compare/comparison.h"
#include "layout/native/system/abi.h"

/// Tells the user which verdicts rest on the choice between two widths of `time_t`. Those are found by parsing the
/// headers with the other width too, which also sees a `sizeof(time_t)` or an `#if`.
namespace clrlayout::native {

/// This is false for headers that have no time and no file offset, and so need no second parse.
bool mayDependOnTimeBits(const Unit& unit);

/// Names the C types that were compared under `abi`, and that `alternative` lays out differently. `chosenBits` is the
/// user's choice, if any.
std::optional<std::string> noteOnTimeBits(Abi abi, std::span<const Comparison> comparisons, const Unit& alternative,
                                          std::optional<int> chosenBits);

}  // namespace clrlayout::native
