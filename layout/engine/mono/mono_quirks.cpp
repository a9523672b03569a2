// Describes each version of Mono by how it differs from the one before it. Classic Mono is version 6.8. Its code went
// on in dotnet/runtime, which ships it for browsers and phones under the version numbers of .NET.
//
// The sources that are cited for those are in src/mono/mono/metadata there. In which version a change came is known by
// measurement alone.
//
// Nothing here depends on the processor but the size of a pointer. The source asks the target only for that, and for
// the alignment of `long` and `double`, through MONO_ABI_ALIGNOF. That is 8 on WebAssembly, on Arm and on every 64-bit
// target. A cross compiler takes the same figures from the offsets file of its target.

#include "layout/engine/mono/mono_quirks.h"

#include <algorithm>
#include <array>

namespace clrlayout::engine {
namespace {

constexpr MonoQuirks kClassicMono = [] {
  MonoQuirks quirks;
  // Source: SGEN_ALLOC_ALIGN in sgen/sgen-gc.h. There is no smallest object. pin:HeapSizes
  quirks.allocation = {.multiple = 8};
  // This is known by measurement alone. pin:MonoFailureSpreads pin:LoadCycle
  quirks.loadsTypeArguments = false;
  // Source: mono_class_setup_fields in class-init.c makes the test inside its loop over the fields.
  // pin:MonoGenericDefinitions
  quirks.refusesFieldlessExplicitGenerics = false;
  quirks.countsStaticsOfExtendedLayouts = true;  // pin:MonoExtendedLayouts
  // Source: mono_class_layout_fields in class-init.c, which makes no exception for decimal.
  quirks.convertsDecimals = false;

  MarshalerTraits& marshaler = quirks.marshaler;
  marshaler.generics = GenericsInCalls::All;
  marshaler.refusesHardwareVectors = false;
  marshaler.refusesWideNumbersByValue = false;
  marshaler.checksMarshalAs = false;
  marshaler.refusesComFormsWithoutCom = false;
  marshaler.restrictsHandles = false;
  marshaler.passesAnyPointerArray = true;
  return quirks;
}();

constexpr MonoQuirks kMonoOfNet8 = [] {
  MonoQuirks quirks = kClassicMono;
  quirks.hasRefFields = true;               // pin:MonoRefFields
  quirks.hasInlineArrays = true;            // pin:MonoInlineArrays
  quirks.refusesSizedInlineArrays = false;  // pin:MonoInlineArrayLimits
  // mono_class_layout_fields gives no vector a size or an alignment but that of its fields. pin:MonoVectors
  quirks.sizesVectorByProcessor = false;
  // Source: the first use of MONO_ABI_ALIGNOF in mono_class_layout_fields. pin:MonoPackAligns
  quirks.packRaisesAlignment = true;
  // Source: validate_struct_fields_overlaps in class-init.c. pin:MonoOverlaps
  quirks.checksOverlaps = true;
  // Source: mono_type_to_unmanaged in metadata.c, for both. pin:MonoWithoutCom pin:MonoCustomMarshalers
  quirks.hasComInterop = false;
  quirks.takesAnyCustomMarshaler = true;
  quirks.hasOwnBlittability = true;
  return quirks;
}();

constexpr MonoQuirks kMonoOfNet9 = [] {
  MonoQuirks quirks = kMonoOfNet8;
  // Source: explicit_size in mono_class_layout_fields, and align_size in mono_marshal_load_type_info in marshal.c.
  // pin:MonoExactSize
  quirks.sizeTurnsRoundingOff = true;
  quirks.keepsExactNativeSize = true;
  // Source: mono_marshal_load_type_info. pin:MonoInlineArrays
  quirks.marshalsWholeInlineArrays = true;
  return quirks;
}();

constexpr MonoQuirks kMonoOfNet10 = [] {
  MonoQuirks quirks = kMonoOfNet9;
  // Source: mono_class_setup_fields in class-init.c. pin:MonoInlineArrayLimits
  quirks.refusesSizedInlineArrays = true;
  // Source: mono_class_layout_fields, for both. pin:MonoRefFields pin:MonoStructLimit
  quirks.alignsStructsWithRefs = true;
  quirks.limitsStructs = false;
  return quirks;
}();

constexpr MonoQuirks kMonoOfNet11 = [] {
  MonoQuirks quirks = kMonoOfNet10;
  quirks.hasExtendedLayout = true;  // pin:MonoExtendedLayouts
  return quirks;
}();

MonoQuirks monoQuirksOfVersion(Runtime runtime) {
  constexpr int kFirst = 8;
  constexpr std::array kOfDotNet{kMonoOfNet8, kMonoOfNet9, kMonoOfNet10, kMonoOfNet11};
  static_assert(std::ranges::all_of(EnumTable<Runtime, runtimeRow>::kRows,
                                    [&](const RuntimeInfo& row) {
                                      return row.library != ClassLibrary::DotNet ||
                                             row.version.major < kFirst + std::ssize(kOfDotNet);
                                    }),
                "each version of .NET needs the quirks of its Mono");
  const std::optional<int> version = dotNetVersionOf(runtime);
  // A model is made even for a platform that does not exist, such as .NET 6 in a browser.
  return version ? kOfDotNet.at(static_cast<std::size_t>(std::max(*version - kFirst, 0))) : kClassicMono;
}

}  // namespace

MonoQuirks monoQuirksOf(Platform platform) {
  MonoQuirks quirks = monoQuirksOfVersion(platform.runtime);
  applyTarget(quirks, platform.target);
  // Source: conv_to_icall in marshal-ilgen.c, which takes LPStr for UTF-8 on Windows too.
  quirks.ansiIsUtf8 = true;
  return quirks;
}

}  // namespace clrlayout::engine
