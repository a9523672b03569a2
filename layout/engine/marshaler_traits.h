#pragma once

#include <cstdint>

#include "layout/platform/platform.h"

namespace clrlayout {

/// Which generic types a marshaler accepts as parameters.
enum class GenericsInCalls : std::uint8_t { None, BlittableStructs, All };

/// Tells how a platform's marshaler treats the parameters of a native call. The defaults are CoreCLR's on Unix.
struct MarshalerTraits {
  /// COM interfaces, VARIANT, SAFEARRAY and VARIANT_BOOL are marshaled, as on Windows.
  bool hasCom = false;
  /// The size of a char under `CharSet.Auto`.
  Bytes autoCharSize = 1;
  GenericsInCalls generics = GenericsInCalls::BlittableStructs;
  /// `Vector128<T>` and its kin cannot be passed, except as the elements of an array.
  bool refusesHardwareVectors = true;
  /// Int128, UInt128 and the IEEE decimals cannot be passed by value, alone or inside a struct.
  bool refusesWideNumbersByValue = true;
  /// A parameter is refused if its MarshalAs does not fit its type.
  bool checksMarshalAs = true;
  /// That goes for enums too, as parameters and as fields.
  bool checksMarshalAsOfEnums = true;
  /// `MarshalAs(Error)` fits a 32-bit integer.
  bool takesErrorForIntegers = true;
  /// Where there is no COM, a parameter is refused if only COM has a form for it: an `object`, an interface, a class
  /// with auto layout or in an array, or a VARIANT_BOOL.
  bool refusesComFormsWithoutCom = true;
  /// SafeHandles, HandleRef and their kin are refused in the positions where their conversions do not work.
  bool restrictsHandles = true;
  /// An array may hold pointers to anything, and not only to numbers.
  bool passesAnyPointerArray = false;
};

MarshalerTraits marshalerTraitsOf(Platform platform);

}  // namespace clrlayout
