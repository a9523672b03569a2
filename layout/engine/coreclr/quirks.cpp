// Describes each version of CoreCLR by how it differs from its neighbour, starting from .NET 10.
//
// The algorithms cite the source of today's runtime. That an older version does otherwise, and in which version that
// changed, is known by measurement alone unless a source is named here.

#include "layout/engine/coreclr/quirks.h"

#include <algorithm>
#include <array>

#include "layout/support/invariant.h"

namespace clrlayout::engine {
namespace {

constexpr Quirks kNet10 = [] {
  Quirks quirks;
  quirks.hasRefFields = true;
  quirks.hasInlineArrays = true;
  quirks.sharesNativeLayouts = true;
  // Source: InitializeFieldDescs in methodtablebuilder.cpp, through HandleRecursiveGenericsForFieldLayoutLoad.
  // pin:SelfReference
  quirks.selfReference = SelfReference::AllStructs;
  // A FieldDesc has 27 bits for its offset, and the highest values are markers.
  // Source: FIELD_OFFSET_LAST_REAL_OFFSET in field.h, which is one more in .NET Core 3.1. pin:OffsetLimit
  quirks.lastOffset = (1 << 27) - 8;
  // Source: HandleAutoLayout and HandleSequentialLayout in methodtablebuilder.cpp. pin:InlineArrayLimit
  quirks.largestInlineArray = quirks.largestAutoInlineArray = quirks.lastOffset;
  // Source: MAX_SIZE_FOR_VALUECLASS_IN_ARRAY in Module::CreateArrayMethodTable, in array.cpp. pin:ArrayElementLimit
  quirks.largestArrayElement = 0xFFFF;
  return quirks;
}();

constexpr Quirks kNet11 = [] {
  Quirks quirks = kNet10;
  quirks.hasExtendedLayout = true;  // pin:ExtendedLayouts
  // This is known by measurement alone. The row `Plain*[]` of tests/unit/check/calls/recorded.txt pins it.
  quirks.marshaler.passesAnyPointerArray = true;
  return quirks;
}();

constexpr Quirks kNet9 = [] {
  Quirks quirks = kNet10;
  quirks.keptInOrder = KeptInOrder::BlittableOrSequentialBases;  // pin:SequentialOverExplicitBase
  quirks.alwaysRunsCStyle = true;                                // pin:ReorderedTypeIsStillChecked
  quirks.hasBackFillDefect = false;                              // pin:AutoBackFillDefect
  quirks.alignsWholeRefStructs = true;                           // pin:ExplicitRefStruct
  quirks.refusesSizedInlineArrays = false;                       // pin:InlineArrayWithSize
  quirks.marshalsPackedInlineArrayAsOne = true;                  // pin:MarshaledInlineArray
  quirks.loadsStaticsEarly = true;                               // pin:StaticCycle
  quirks.blittableSizeIsManaged = false;                         // pin:BlittableClassSize
  // pin:OffsetLimit pin:InlineArrayLimit
  quirks.lastOffset = quirks.largestInlineArray = quirks.largestAutoInlineArray = kNet10.lastOffset + 1;
  return quirks;
}();

constexpr Quirks kNet8 = [] {
  Quirks quirks = kNet9;
  quirks.equalsRefusesInlineArrays = false;  // pin:InlineArrayEquals
  quirks.largestInlineArray = INT32_MAX;     // pin:InlineArrayLimit
  quirks.largestAutoInlineArray = 1 << 20;   // pin:InlineArrayLimit
  return quirks;
}();

constexpr Quirks kNet7 = [] {
  Quirks quirks = kNet8;
  quirks.hasInlineArrays = false;              // The attribute does not exist yet.
  quirks.selfReference = SelfReference::None;  // pin:SelfReference
  return quirks;
}();

constexpr Quirks kNet6 = [] {
  Quirks quirks = kNet7;
  quirks.hasRefFields = false;  // pin:ExplicitRefStruct
  // Source: pfDisqualifyFromManagedSequential in ParseNativeType, in fieldmarshaler.cpp of .NET Core 3.1.
  quirks.keptInOrder = KeptInOrder::BlittableOrPlainStruct;  // pin:SequentialNotBlittable
  // Source: the early return for blittable types in HandleExplicitLayout, in methodtablebuilder.cpp of .NET Core 3.1.
  quirks.blittableExplicitIsNative = true;  // pin:ExplicitBaseCountsTwice
  quirks.roundsExplicitStructs = false;     // pin:ExplicitRounding
  quirks.packsStructFields = false;         // pin:AutoStructFields pin:AutoStructRounding
  quirks.autoAlignsToEight = false;         // pin:AutoLongOnX86
  quirks.reusesEmptyBase = false;           // pin:AutoOverEmptyBase
  return quirks;
}();

struct VersionQuirks {
  RuntimeVersion version;
  Quirks quirks;
};

constexpr auto kVersions = std::to_array<VersionQuirks>(
    {{{6, 0}, kNet6}, {{7, 0}, kNet7}, {{8, 0}, kNet8}, {{9, 0}, kNet9}, {{10, 0}, kNet10}, {{11, 0}, kNet11}});

static_assert(std::ranges::all_of(EnumTable<Runtime, runtimeRow>::kRows,
                                  [](const RuntimeInfo& runtime) {
                                    return runtime.usualFamily != RuntimeFamily::CoreClr ||
                                           std::ranges::count(kVersions, runtime.version, &VersionQuirks::version) == 1;
                                  }),
              "each version of CoreCLR needs a row in kVersions");

struct ProcessorQuirks {
  Bytes largestVectorAlignment = 0;
  Bytes vectorWidth = 0;
  bool alignsEightByteFields = false;
};

/// x86 and x64 are taken to have AVX2, which makes `Vector<T>` 32 bytes.
/// Source: CheckForSystemTypes, and FEATURE_64BIT_ALIGNMENT, in methodtablebuilder.cpp.
/// pin:VectorAlignment pin:VectorAlignmentOnArm pin:EightByteAlignment
constexpr std::optional<ProcessorQuirks> quirksOfProcessor(Architecture architecture) {
  switch (architecture) {
    case Architecture::X86:
    case Architecture::X64: return ProcessorQuirks{.largestVectorAlignment = 64, .vectorWidth = 32};
    case Architecture::Arm64: return ProcessorQuirks{.largestVectorAlignment = 16, .vectorWidth = 16};
    case Architecture::Wasm:
    case Architecture::Arm:
      return ProcessorQuirks{.largestVectorAlignment = 8, .vectorWidth = 16, .alignsEightByteFields = true};
  }
  return std::nullopt;
}

}  // namespace

Quirks quirksOf(RuntimeVersion version, Target target) {
  const auto row = std::ranges::find(kVersions, version, &VersionQuirks::version);
  invariant(row != kVersions.end(), "the version is one of CoreCLR's");
  Quirks quirks = row->quirks;
  applyTarget(quirks, target);

  const TargetInfo& info = infoOf(target);
  const ProcessorQuirks& processor = EnumTable<Architecture, quirksOfProcessor>::rowOf(info.architecture);
  quirks.largestVectorAlignment = processor.largestVectorAlignment;
  quirks.vectorWidth = processor.vectorWidth;
  quirks.alignsEightByteFields = processor.alignsEightByteFields;
  // Source: MIN_OBJECT_SIZE in object.h, which SetupMethodTable2 in methodtablebuilder.cpp applies. pin:HeapSizes
  quirks.allocation = {.least = 3 * info.pointerSize, .multiple = info.pointerSize};

  // Before .NET 11, a generic struct that mentions itself crashes the runtime, but only on x64 outside Windows.
  // pin:GenericSelfReference
  const bool isSystemV = info.architecture == Architecture::X64 && info.os != OperatingSystem::Windows;
  if (isSystemV && version < RuntimeVersion{11, 0}) {
    quirks.selfReference = std::min(quirks.selfReference, SelfReference::NonGenericStructs);
  }
  return quirks;
}

}  // namespace clrlayout::engine
