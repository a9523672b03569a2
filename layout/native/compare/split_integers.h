#pragma once

#include <span>
#include <vector>

#include "layout/native/compare/members.h"

namespace clrlayout::native {

/// Tells for each member whether it is one of several integers that together make up a C integer, as `uint Low, High`
/// do a `uint64_t`. `sameNamed` has the C field with each member's name, or null.
std::vector<bool> findIntegerPieces(std::span<const Member> members, std::span<const PlacedField* const> sameNamed,
                                    const Record& record);

}  // namespace clrlayout::native
