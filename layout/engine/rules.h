#pragma once

#include <cstdint>

#include "layout/platform/platform.h"

namespace clrlayout::engine {

/// Which Sequential types keep their order in managed memory. None that has references does.
enum class SequentialRule : std::uint8_t {
  /// Blittable types, and structs made of numbers and of such structs.
  BlittableOrPlainStruct,
  /// Blittable types, and any whose bases are all Sequential.
  BlittableOrSequentialBases,
  SequentialBases,
};

/// Which structs may hold a generic struct that is instantiated over them, as in `struct S { Tag<S> tag; }`.
enum class SelfReference : std::uint8_t { None, NonGenericStructs, AllStructs };

/// Everything that differs between platforms. The defaults are those of .NET 10 on linux-x64; the engine never asks
/// for a version or a target. docs/platforms.md has the same in prose.
struct Rules {
  Bytes pointerSize = 8;
  /// Mono has its own algorithms, and none of the switches for CoreCLR below apply to it.
  bool isMono = false;

  /// COM interfaces, VARIANT, SAFEARRAY and VARIANT_BOOL can be marshaled.
  bool hasCom = false;
  Bytes autoCharSize = 1;
  /// Arm32: 8-byte fields are really aligned, though objects are only 4-aligned.
  bool alignsEightByteFields = false;
  /// The most that Vector128, Int128 and the like are aligned to. 0 where they are ordinary structs.
  Bytes largestVectorAlignment = 64;
  /// The size of `Vector<T>` on a usual processor.
  Bytes vectorWidth = 32;

  bool hasRefFields = true;
  bool hasInlineArrays = true;
  bool hasExtendedLayout = false;

  SequentialRule sequential = SequentialRule::SequentialBases;
  /// The C-style calculation runs even for a Sequential type that ends up with auto layout.
  bool alwaysRunsCStyle = false;
  /// The Pack of a type that states none.
  Bytes defaultPack = 128;
  /// Auto layout gives a struct field its own alignment, not whole pointer-sized slots.
  bool packsStructFields = true;
  /// Auto layout aligns 8-byte fields to 8 on x86 too.
  bool autoAlignsToEight = true;
  /// The back-fill of a base class's tail takes 1-byte structs for 2-byte fields.
  bool hasBackFillDefect = true;
  /// An empty Sequential or Explicit base leaves its one byte to a derived auto-layout class.
  bool reusesEmptyBase = true;
  /// A blittable Explicit type is laid out as its native form, so that its base is counted once.
  bool blittableExplicitIsNative = false;
  /// An Explicit struct is rounded up to its alignment even if it is not blittable.
  bool roundsExplicitStructs = true;
  /// An Auto struct with a Size and no fields counts as Sequential.
  bool sizesEmptyAutoStructs = false;
  /// A ref struct in an Explicit type must be pointer-aligned as a whole, and not in each of its pointers.
  bool alignsWholeRefStructs = false;
  bool refusesSizedInlineArrays = true;
  /// The largest field offset, and the largest size that auto layout may reach.
  Bytes lastOffset = 134'217'720;
  Bytes largestInlineArray = lastOffset;
  Bytes largestAutoInlineArray = lastOffset;

  SelfReference selfReference = SelfReference::NonGenericStructs;
  /// The structs in static fields must be laid out before the type that declares them.
  bool loadsStaticsEarly = false;

  /// A blittable type's marshaled size is its managed one, not what the C-style calculation gave.
  bool blittableSizeIsManaged = true;
  /// The marshaler of .NET Framework and .NET Core 3.1, which runs while a type is loaded.
  bool hasEarlyMarshaler = false;
  /// To that marshaler, a 4-byte struct that wraps one integer or pointer is that integer. 32-bit only.
  bool unwrapsWordStructs = false;
  /// The default `ValueType.Equals` avoids raw bytes where a float or an overridden Equals would make that wrong.
  bool equalsChecksFields = true;
  /// It throws for an inline array.
  bool equalsRefusesInlineArrays = true;
  /// What a string takes beyond its length, characters and terminator.
  Bytes stringPadding = 0;
};

Rules rulesFor(Platform platform);

}  // namespace clrlayout::engine
