#pragma once

#include <cstdint>

#include "layout/native/calls/call_comparison.h"

namespace clrlayout::native {

/// Why a signature departs from its C function. call_wording.cpp has the kind and the words of each.
enum class Flaw : std::uint8_t {
  // These work by the ABI's grace, and are warnings.
  NarrowButExtended,
  NarrowInRegister,
  WideButLowBytesRead,
  FloatConvertedByX87,
  CopyForPointer,
  PointerForCopy,
  WidePointeeButLowBytesRead,
  BytesForNumbers,
  NumbersForBytes,
  IgnoredResult,

  // The rest are errors.
  ParameterCount,
  UpperBitsUnset,
  NotExtended,
  SignLost,
  Truncated,
  AddressTruncated,
  ShiftsOthers,
  OtherMeaning,
  MissingResult,
  UnclaimedResult,
  ValueForPointer,
  PointerForValue,
  CopyForWrittenPointer,
  SmallPointee,
  LargePointee,
  OtherPointee,
  Encoding,
  Elsewhere,
  OtherWasmType,
  Convention,
  ManagedFunction,
  VariadicElsewhere,
  VariadicSingle,
  VariadicDouble,
  VariadicWithoutBuffer,
  ArgListRefused,
  ArgListConvention,
  Refused,
  ComResultRefused,
  ObjectInBrowserCallback,
  NeedsMarshaler,
  FreesBorrowed,
  FreesBorrowedField,
  WrongStruct,
};

constexpr Severity severityOf(Flaw flaw) {
  return flaw < Flaw::ParameterCount ? Severity::Warning : Severity::Error;
}

}  // namespace clrlayout::native
