// CoreCLR's explicit layout. The C-style calculation has already put each field at the base's size plus its
// FieldOffset. The runtime has checked references there, and now adds the base's size a second time. A class ends with
// its last field: Size and rounding apply to structs only.

#include <algorithm>

#include "layout/engine/stages.h"

namespace clrlayout::engine {

void layOutExplicit(Subject& subject, const Rules& rules) {
  const bool ownsReferences = std::ranges::any_of(subject.ownFields(), holdsReferences);
  const Bytes granule = ownsReferences ? rules.pointerSize : 1;
  const Bytes shift = subject.base != nullptr ? roundUp(subject.base->managed->size, granule) : 0;
  Bytes size = shift;
  for (FieldLayout& field : subject.ownFields()) {
    field.offset += shift;
    size = std::max(size, field.offset + field.size);
  }

  Layout& layout = *subject.managed;
  if (subject.isValueType()) {
    if (subject.definition->size == 0 && rules.roundsExplicitStructs) size = roundUp(size, layout.alignment);
    size = std::max({size, subject.definition->size, Bytes{1}});
  }
  layout.size = roundUp(size, granule);
}

}  // namespace clrlayout::engine
