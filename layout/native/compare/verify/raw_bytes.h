#pragma once

#include <optional>
#include <vector>

#include "layout/native/compare/verify/fitting.h"

/// The rules for plain bytes and fillers, which may stand for values of any kind.
namespace clrlayout::native {

bool isByteArray(const ByteField& field);

/// Tells whether a C# field says nothing of what its bytes are.
bool isRawBytes(const ByteField& ours);

/// Tells whether a C# field, which starts `at` bytes into a C field, cuts none of its values in two.
bool coversWholeValues(const ByteField& ours, Bytes at, const ByteField& theirs);

/// A bit-field's storage ends with the integer that it is declared in.
Bytes endOfStorage(const ByteField& field);

/// Finds the leniency, if any, for a C# field whose values are not those of the C field around it.
std::optional<Leniency> excuseInField(const ByteField& field, Bytes at, const ByteField& theirs);

/// Tells whether raw bytes may stand for the fields of a group that they meet. `isAllThereIs` says that the binding has
/// nothing else for the group.
bool rawBytesFitAcross(const ByteField& ours, Bytes at, const ByteType& group, const std::vector<std::size_t>& met,
                       bool isAllThereIs);

}  // namespace clrlayout::native
