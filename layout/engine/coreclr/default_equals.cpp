// The `Equals` that a struct inherits compares raw bytes only where that is certain to be right. Otherwise it boxes
// each field through reflection.
//
//     struct { int a, b; }          bytes
//     struct { byte a; int b; }     fields, because padding may hold anything
//     struct { float f; }           fields, because 0.0 and -0.0 are equal
//
// To find padding, the runtime compares the size with the sum of the fields' sizes. In that sum it counts every struct
// field as one byte, so a struct that holds a larger one never passes.
//
// Source: CanCompareBitsOrUseFastGetHashCode in comutilnative.cpp of .NET Core 3.1, and totalDeclaredSize in
// InitializeFieldDescs, in methodtablebuilder.cpp. pin:DefaultEquals

#include "layout/engine/coreclr/coreclr.h"
#include "layout/engine/field_types.h"
#include "layout/engine/inspect/overlaps.h"

namespace clrlayout::engine {
namespace {

std::optional<Cause> whyBytesMayDiffer(const Layout& layout, const Quirks& quirks) {
  using enum Cause::Reason;
  Bytes counted = 0;
  for (const FieldLayout& field : layout.fields) {
    if (holdsReferences(field)) return Cause{field.nested != nullptr ? HoldsReference : Reference, {field.decl}};
    if (quirks.equalsChecksFields && isFloat(*field.type)) return Cause{FloatingPoint, {field.decl}};
    counted += field.nested != nullptr ? 1 : field.size;
  }
  if (counted != layout.size) {
    for (const FieldLayout& field : layout.fields) {
      if (field.nested != nullptr && field.size > 1) return Cause{WideStruct, {field.decl}};
    }
    return Cause{counted < layout.size ? Padding : OverlappingFields, {}};
  }
  if (layout.algorithm == LayoutKind::Explicit && !overlapsOf(layout).empty()) return Cause{OverlappingFields, {}};
  return std::nullopt;
}

}  // namespace

std::optional<Cause> CoreClr::whyEqualsComparesFields(const TypeLayout& type) const {
  using enum Cause::Reason;
  const Layout& layout = *type.managed;
  // pin:InlineArrayEquals
  if (type.definition->inlineArrayLength) {
    if (quirks_.equalsRefusesInlineArrays) return Cause{InlineArrayThrows, {}};
    if (layout.repeat > 1) return Cause{InlineArray, {}};
  }
  if (std::optional<Cause> cause = whyBytesMayDiffer(layout, quirks_)) return cause;
  if (!quirks_.equalsChecksFields) return std::nullopt;

  const EqualityMembers& equality = type.definition->equality;
  if (equality.overridesEquals || equality.overridesGetHashCode) return Cause{OverridesEquality, {}};
  for (const FieldLayout& field : layout.fields) {
    if (field.nested != nullptr && field.nested->managed && whyEqualsComparesFields(*field.nested)) {
      return Cause{StructComparedByFields, {field.decl}};
    }
  }
  return std::nullopt;
}

}  // namespace clrlayout::engine
