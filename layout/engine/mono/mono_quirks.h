#pragma once

#include "layout/engine/loader/runtime_model.h"

namespace clrlayout::engine {

/// Everything that differs between the versions of Mono. The defaults are classic Mono's, and mono_quirks.cpp has the
/// other versions with their evidence.
struct MonoQuirks : RuntimeTraits {
  // Managed layout.

  /// A type is aligned to at least its Pack, up to 8.
  bool packRaisesAlignment = false;
  /// A Size turns the rounding off in every type, and not only in an Explicit one.
  bool sizeTurnsRoundingOff = false;
  /// An Explicit type fails to load if a reference shares a byte with something else.
  bool checksOverlaps = false;
  /// A struct that holds a `ref` must be at a whole word of an Explicit type.
  bool alignsStructsWithRefs = false;
  /// A struct is at most 1 MiB.
  bool limitsStructs = true;

  // Marshaling.

  /// Which types are blittable is decided as in mono_blittable.cpp. For classic Mono that is not measured.
  bool hasOwnBlittability = false;
  /// An interface with COM attributes is marshaled as a pointer.
  bool hasComInterop = true;
  /// A custom marshaler makes a pointer of a string, an array or a value type too, and not only of a class.
  bool takesAnyCustomMarshaler = false;
  /// A type that is exactly as large as its Size says keeps both that size and its alignment.
  bool keepsExactNativeSize = false;
  /// An inline array is marshaled whole, and not as its first element.
  bool marshalsWholeInlineArrays = false;
};

MonoQuirks monoQuirksOf(Platform platform);

}  // namespace clrlayout::engine
