// Describes each version and target of NativeAOT. That an older version does otherwise than the source of today's says,
// and in which version that changed, is known by measurement alone.

#include "layout/engine/nativeaot/native_aot.h"

namespace clrlayout::engine {

AotQuirks aotQuirksOf(Platform platform) {
  const RuntimeVersion version = infoOf(platform.runtime).version;
  AotQuirks quirks{quirksOf(version, platform.target)};

  // The whole program is compiled at once, so no base class can change afterwards.
  quirks.alignsPrecompiledBases = false;
  quirks.hasBackFillDefect = false;
  quirks.alignsEnumsToWord = !quirks.alignsEightByteFields;
  // The compiler assumes the least of the processor, unless the project names an IlcInstructionSet.
  // Source: GetVectorTSimdVector in InstructionSetSupport.cs. pin:AotVectors
  quirks.vectorWidth = 16;

  // Source: EnsureLoadableType in CompilerTypeSystemContext.Validation.cs. pin:AotLoading
  quirks.refusesLoadCycles = false;
  quirks.loadsStaticsEarly = false;
  quirks.loadsFieldTypes = false;

  // Source: GetMarshallerKind in MarshalHelpers.cs, and CalculateFields in NativeStructType.cs. pin:AotScalars
  quirks.sharesNativeLayouts = false;
  quirks.autoFieldsAreUnicode = true;
  // This is known by measurement alone. Edges.Limits.ArrayOfBig in tests/conformance/cases shows it.
  if (platform.target == Target::WinX86) quirks.largestSafeElement = 32'760;
  MarshalerTraits& marshaler = quirks.marshaler;
  marshaler.checksMarshalAsOfEnums = false;
  marshaler.takesErrorForIntegers = false;

  // Source: AdjustForInlineArray, which has kept the limit that CoreCLR had in version 9. pin:AotLimits
  quirks.largestInlineArray = version.major >= 9 ? (1 << 27) - 7 : 1 << 20;

  quirks.mixesLayoutKinds = version.major >= 9;  // pin:AotMixedBases

  // pin:AotSizes
  quirks.sizesExplicitClasses = version.major < 9;
  quirks.roundsSizeForReferences = version.major >= 9;

  // pin:AotExplicitReferences
  quirks.misplacesNestedReferences = version.major < 9;
  quirks.shortensRunsOfOneStart = version.major >= 9;
  quirks.takesNestedStaticsForFields = version.major == 9;
  quirks.checksEveryNestedField = version.major >= 9;
  quirks.checksEveryInlineElement = version.major >= 9;
  quirks.takesPlainRefStructsForData = version.major >= 10;
  quirks.equalsSkipsTailPadding = version.major >= 11;  // pin:AotEquals
  return quirks;
}

}  // namespace clrlayout::engine
