#pragma once

#include "layout/engine/coreclr/quirks.h"
#include "layout/engine/loader/class_loader.h"
#include "layout/engine/marshaling/native_field.h"

namespace clrlayout::engine {

/// What differs between the versions and targets of NativeAOT. It takes the rest, and the switches of auto layout,
/// from the CoreCLR of the same version. aot_quirks.cpp has the evidence.
struct AotQuirks : Quirks {
  /// A Sequential class may have an Explicit base, and the reverse.
  bool mixesLayoutKinds = true;
  /// An Explicit class is at least as large as its Size.
  bool sizesExplicitClasses = false;
  /// A struct that has a Size and holds references is rounded up to the pointer size.
  bool roundsSizeForReferences = true;
  /// `Equals` compares the bytes up to the end of the last field.
  bool equalsSkipsTailPadding = false;
  /// The stub for an array of larger structs may fail to compile.
  Bytes largestSafeElement = INT32_MAX;

  // The rest change the check of an Explicit type's references. aot_explicit_check.cpp describes the first three.

  bool misplacesNestedReferences = false;
  bool shortensRunsOfOneStart = true;
  bool takesNestedStaticsForFields = false;
  /// A struct's data fields are runs of their own, and what must be aligned must be so at any depth. Otherwise only its
  /// pointers are looked at.
  bool checksEveryNestedField = true;
  /// Otherwise all but the first element of an inline array count as data.
  bool checksEveryInlineElement = true;
  /// A ref struct that holds no pointer for the collector may lie at any offset.
  bool takesPlainRefStructsForData = true;
};

AotQuirks aotQuirksOf(Platform platform);

/// NativeAOT has no class loader. Its compiler, ilc, lays every type out ahead of time with a type system of its own,
/// and turns each method that needs a type which it refuses into one that throws.
///
/// The sources that this folder cites are in src/coreclr/tools of dotnet/runtime.
class NativeAot final : public RuntimeModel {
 public:
  explicit NativeAot(const AotQuirks& given) : RuntimeModel(given), quirks_(given) {}

  // These are in aot_layout.cpp.
  void placeFields(MethodTable& type, ClassLoader& loader) const override;
  HeapLayout heapOf(const TypeLayout& type, Bytes data) const override;
  bool keepsDeclaredOrder(const FieldLayout& field, const TypeLayout& type) const override;
  SizeRounding sizeRoundingOf(const TypeLayout& type) const override;

  // This is in aot_field_marshaler.cpp.
  std::vector<NativeField> marshalFields(const MethodTable& type, ClassLoader& loader) const override;

  // This is in aot_native_layout.cpp.
  void placeNativeFields(MethodTable& type, std::span<const NativeField> fields) const override;

  // This is in aot_equals.cpp.
  std::optional<Cause> whyEqualsComparesFields(const TypeLayout& type) const override;

 private:
  AotQuirks quirks_;
};

/// Refuses the references of an Explicit type that the compiler finds misaligned or overlapped. It is in
/// aot_explicit_check.cpp.
void validateExplicitLayout(MethodTable& type, const AotQuirks& quirks);

}  // namespace clrlayout::engine
