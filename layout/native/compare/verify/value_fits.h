#pragma once

#include "layout/native/compare/verify/fitting.h"

/// The rules for one number or pointer against another.
namespace clrlayout::native {

Fit exactFit();

Fit lenientFit(Leniency leniency);

bool holdsOnlyIntegers(const ByteType& type);

bool isLonePointer(const ByteField& field);

/// A pointer where C has an array is nearly always meant to point to the elements, which are inline. It can be an
/// element only where the array's own elements allow for that.
bool pointerMayBeElement(const ByteType& pointer, const ByteField& array);

/// Judges one C# value, which starts `at` bytes into a C value of the type `theirs`.
Fit fitOfValue(const ByteField& ours, Bytes at, const ByteType& theirs);

}  // namespace clrlayout::native
