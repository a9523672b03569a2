#pragma once

#include <vector>

#include "layout/native/compare/verify/byte_type.h"

namespace clrlayout::native {

/// Lists what a C# field without a partner may have been meant for: the first real C field at or after `from`, and
/// whatever starts inside it, outermost first. For `struct { Point corners[2]; }` these are the array, its first point,
/// and the x of that.
std::vector<Spot> counterpartsFrom(const ByteType& group, Bytes from);

/// Gives the first filler of a C group that lies wholly between two offsets.
std::optional<Spot> fillerBetween(const ByteType& group, Bytes begin, Bytes end);

/// Gives the offset at which a bit-field and those that directly follow it end.
Bytes endOfBitFields(const ByteType& group, const Spot& bits);

}  // namespace clrlayout::native
