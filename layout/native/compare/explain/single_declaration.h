#pragma once

#include <span>
#include <string>
#include <string_view>

#include "layout/native/compare/comparison.h"

namespace clrlayout::native {

/// Given the comparisons of one pair of types, says why no one C# declaration can follow the C type on all of their
/// targets, or gives nothing if one can. `withoutCLong` names what keeps the binding from using CLong, if anything
/// does.
std::string whyNoSingleDeclaration(std::span<const Comparison> pair, std::string_view withoutCLong);

}  // namespace clrlayout::native
