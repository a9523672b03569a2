#pragma once

#include <cstdint>

#include "layout/engine/loader/runtime_model.h"

namespace clrlayout::engine {

/// Which Sequential types keep their order in managed memory. A type with references never does.
enum class KeptInOrder : std::uint8_t {
  /// Blittable types, and structs that are made of numbers and of such structs.
  BlittableOrPlainStruct,
  /// Blittable types, and any type whose bases are all Sequential.
  BlittableOrSequentialBases,
  SequentialBases,
};

/// Everything that differs between the versions and targets of CoreCLR. The algorithms read these switches, and never
/// test a version or a target. `kNet10` in quirks.cpp completes these defaults, and that file has the other versions
/// and the evidence too.
struct Quirks : RuntimeTraits {
  // The processor.

  /// 8-byte fields are really aligned to 8, though objects are only aligned to 4. That is so on Arm32.
  bool alignsEightByteFields = false;
  /// The most that Vector128, Int128 and their kin are aligned to. It is 0 where they are ordinary structs.
  Bytes largestVectorAlignment = 0;

  // Sequential and explicit layout.

  KeptInOrder keptInOrder = KeptInOrder::SequentialBases;
  /// The C-style calculation runs, and can fail, even for a Sequential type that ends up with auto layout.
  bool alwaysRunsCStyle = false;
  /// A blittable Explicit type is laid out as its native form, in which its base is counted once.
  bool blittableExplicitIsNative = false;
  /// An Explicit struct is rounded up to its alignment even if it is not blittable.
  bool roundsExplicitStructs = true;
  /// A ref struct in an Explicit type must be pointer-aligned as a whole, even if it holds no pointer.
  bool alignsWholeRefStructs = false;

  // Auto layout.

  /// A struct field gets its own alignment, and not whole pointer-sized slots.
  bool packsStructFields = true;
  /// 8-byte fields are aligned to 8 on x86 too.
  bool autoAlignsToEight = true;
  /// Auto layout aligns an enum of 8 bytes only to the pointer size, unlike a `long`.
  bool alignsEnumsToWord = false;
  /// Filling the tail of a base class can take a 1-byte struct for a 2-byte field.
  bool hasBackFillDefect = true;
  /// An empty Sequential or Explicit base leaves its one byte to a derived class.
  bool reusesEmptyBase = true;
  /// A ReadyToRun class starts at a whole word if its base may change.
  bool alignsPrecompiledBases = true;

  // Limits.

  /// The largest offset of a field, which is also the largest size that auto layout may reach.
  Bytes lastOffset = 0;
  Bytes largestInlineArray = 0;
  Bytes largestAutoInlineArray = 0;

  // The marshaler and the default `Equals`.

  /// A blittable type's marshaled size is its managed one, and not what the C-style calculation gave.
  bool blittableSizeIsManaged = true;
  /// An inline array that states a Pack or a Size is marshaled as its first element alone.
  bool marshalsPackedInlineArrayAsOne = false;
  /// `Equals` avoids raw bytes where a float or an overridden `Equals` would make comparing them wrong.
  bool equalsChecksFields = true;
  /// `Equals` throws for an inline array.
  bool equalsRefusesInlineArrays = true;
};

Quirks quirksOf(RuntimeVersion version, Target target);

}  // namespace clrlayout::engine
