#include "layout/engine/mono/mono.h"

#include "layout/engine/loader/stages.h"

namespace clrlayout::engine {

Mono::Mono(const MonoQuirks& quirks) : RuntimeModel(quirks), quirks_(quirks) {}

// An array has two words before its elements: its length, and a pointer to its bounds. If there are bounds, they follow
// the elements. Source: mono_array_new_full_checked in object.c. pin:HeapSizes
HeapLayout Mono::heapOf(const TypeLayout& type, Bytes data) const {
  if (type.shape != Shape::Array) return allocate(traits, type.shape == Shape::String ? kLengthSize : 0, data);
  const Bytes bounds = boundsSizeOf(*type.type);
  return allocate(traits, 2 * traits.pointerSize + bounds, bounds != 0 ? roundUp(data, kLengthSize) : data);
}

// Source: ves_icall_System_ValueType_Equals in icall.c. It is not measured.
std::optional<Cause> Mono::whyEqualsComparesFields(const TypeLayout& /*type*/) const {
  return Cause{Cause::Reason::MonoComparesFields, {}};
}

}  // namespace clrlayout::engine
