// Tells when the `Equals` that a struct inherits compares raw bytes on NativeAOT. The compiler looks at where the
// fields really lie, so unlike on CoreCLR a struct that holds a larger one can pass:
//
//     struct Point { int x, y; }          bytes
//     struct Line { Point from, to; }     bytes
//     struct Gapped { byte a; int b; }    fields
//
// Source: CanCompareValueTypeBits in ComparerHelpers.cs. pin:AotEquals

#include "layout/engine/field_types.h"
#include "layout/engine/inspect/overlaps.h"
#include "layout/engine/nativeaot/native_aot.h"

namespace clrlayout::engine {
namespace {

Bytes endOfFields(const Layout& layout) {
  Bytes end = 0;
  for (const FieldLayout& field : layout.fields) end = std::max(end, field.offset + field.size);
  return end;
}

}  // namespace

std::optional<Cause> NativeAot::whyEqualsComparesFields(const TypeLayout& type) const {
  using enum Cause::Reason;
  const Layout& layout = *type.managed;
  if (type.definition->inlineArrayLength) {
    if (quirks_.equalsRefusesInlineArrays) return Cause{InlineArrayThrows, {}};
    if (layout.repeat > 1) return Cause{InlineArray, {}};
  }
  Bytes covered = 0;
  for (const FieldLayout& field : layout.fields) {
    if (holdsReferences(field)) return Cause{field.nested != nullptr ? HoldsReference : Reference, {field.decl}};
    if (isFloat(*field.type)) return Cause{FloatingPoint, {field.decl}};
    if (field.nested != nullptr && field.nested->managed &&
        (field.nested->definition->equality.overridesEquals || whyEqualsComparesFields(*field.nested) ||
         endOfFields(*field.nested->managed) != field.size)) {
      return Cause{StructComparedByFields, {field.decl}};
    }
    covered += field.size;
  }
  if (layout.algorithm == LayoutKind::Explicit && !overlapsOf(layout).empty()) return Cause{OverlappingFields, {}};
  const Bytes compared = quirks_.equalsSkipsTailPadding && covered != 0 ? endOfFields(layout) : layout.size;
  return covered != compared ? std::optional(Cause{Padding, {}}) : std::nullopt;
}

}  // namespace clrlayout::engine
