#pragma once

#include "layout/engine/coreclr/quirks.h"
#include "layout/engine/loader/class_loader.h"
#include "layout/engine/marshaling/native_field.h"

namespace clrlayout::engine {

/// The runtime of .NET 6 and later. .NET Framework is its ancestor, and overrides the protected steps.
///
/// The sources that this folder cites are in src/coreclr/vm of dotnet/runtime.
class CoreClr : public RuntimeModel {
 public:
  explicit CoreClr(const Quirks& given) : RuntimeModel(given), quirks_(given) {}

  // These are in coreclr.cpp.
  void placeFields(MethodTable& type, ClassLoader& loader) const override;
  HeapLayout heapOf(const TypeLayout& type, Bytes data) const override;
  bool keepsDeclaredOrder(const FieldLayout& field, const TypeLayout& type) const override;
  SizeRounding sizeRoundingOf(const TypeLayout& type) const override;

  // These are in native_layout.cpp.
  std::vector<NativeField> marshalFields(const MethodTable& type, ClassLoader& loader) const override;
  void placeNativeFields(MethodTable& type, std::span<const NativeField> fields) const override;

  // This is in default_equals.cpp.
  std::optional<Cause> whyEqualsComparesFields(const TypeLayout& type) const override;

 protected:
  /// Gives the size and alignment that a Sequential or Explicit class continues from in managed memory.
  virtual CStyleExtent extentOfBase(MethodTable& type, ClassLoader& loader) const;

  virtual NativeField marshalField(const FieldLayout& field, const MethodTable& owner, ClassLoader& loader) const;

  /// Gives what takes the place of a field that would inline a type with a bad field, or nothing to leave it as it is.
  virtual std::optional<NativeField> replaceBadNestedType(const FieldLayout& field, const NativeField& native) const;

 private:
  // These are in declared_layout.cpp.
  void layOutDeclared(MethodTable& type, ClassLoader& loader) const;
  void runCStyleCalculation(MethodTable& type, ClassLoader& loader) const;

  Quirks quirks_;
};

/// Runs the auto algorithm. It is in auto_layout.cpp.
void layOutAuto(MethodTable& type, const Quirks& quirks);

/// Runs only the part of it that gives the fields their offsets, and returns where they end.
Bytes placeAutoFields(MethodTable& type, const Quirks& quirks);

/// Follows the first field that holds references down to the reference itself. It is in declared_layout.cpp.
Cause pathToReference(const MethodTable& type);

/// Tells whether auto layout places this field after those declared before it, where it sorts the others by size.
inline bool autoLayoutKeepsOrderOf(const FieldLayout& field) {
  return field.category == FieldCategory::Struct;
}

/// Turns the outcome of the C-style calculation into an Explicit type's real layout. It is in explicit_layout.cpp.
void finishExplicitLayout(MethodTable& type, const Quirks& quirks);

/// Refuses references that are misaligned or share their bytes with something else. It is in explicit_check.cpp.
void checkExplicitReferences(MethodTable& type, const Quirks& quirks);

}  // namespace clrlayout::engine
