// CoreCLR's explicit layout. The C-style calculation has already put each field at its FieldOffset plus the size of the
// base class. The runtime then takes those offsets to be relative to the derived part, and adds the base once more:
//
//     [Explicit] class Base { [FieldOffset(0)] int a; }              a@0, 4 bytes
//     [Explicit] class Derived : Base { [FieldOffset(0)] int b; }    b@4 after the calculation, and b@8 in the end
//
// It also works the size out anew. A class ends with its last field, since Size and rounding apply to structs only.
//
// Source: the end of ValidateExplicitLayout in methodtablebuilder.cpp. pin:ExplicitBaseCountsTwice pin:ExplicitRounding

#include <algorithm>

#include "layout/engine/coreclr/coreclr.h"

namespace clrlayout::engine {

void finishExplicitLayout(MethodTable& type, const Quirks& quirks) {
  // The collector needs references to stay at whole words, in a derived class and in the next element of an array.
  const Bytes granule = std::ranges::any_of(type.ownFields(), holdsReferences) ? quirks.pointerSize : 1;
  const Bytes shift = type.base != nullptr ? roundUp(type.base->managed->size, granule) : 0;
  Bytes size = shift;
  for (FieldLayout& field : type.ownFields()) {
    field.offset += shift;
    size = std::max(size, field.offset + field.size);
  }

  Layout& layout = *type.managed;
  if (type.isValueType()) {
    const Bytes alignment = quirks.roundsExplicitStructs ? layout.alignment : 1;
    size = std::max<Bytes>(cStyleRounding({.declaredSize = type.definition->size}, alignment).sizeFor(size), 1);
  }
  layout.size = roundUp(size, granule);
}

}  // namespace clrlayout::engine
