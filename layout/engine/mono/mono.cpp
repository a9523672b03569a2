#include "layout/engine/mono/mono.h"

#include "layout/engine/loader/stages.h"

namespace clrlayout::engine {
namespace {

RuntimeTraits traitsOfMono(Target target) {
  RuntimeTraits traits;
  applyTarget(traits, target);
  // Source: SGEN_ALLOC_ALIGN in sgen/sgen-gc.h. There is no smallest object. pin:HeapSizes
  traits.allocation = {.multiple = 8};
  // This is known by measurement alone. pin:MonoFailureSpreads pin:LoadCycle
  traits.loadsTypeArguments = false;
  // Source: mono_class_setup_fields in class-init.c makes the test inside its loop over the fields.
  // pin:MonoGenericDefinitions
  traits.refusesFieldlessExplicitGenerics = false;
  // Source: mono_class_layout_fields in class-init.c, which makes no exception for decimal.
  traits.convertsDecimals = false;
  // Source: conv_to_icall in marshal-ilgen.c, which takes LPStr for UTF-8 on Windows too.
  traits.ansiIsUtf8 = true;

  MarshalerTraits& marshaler = traits.marshaler;
  marshaler.generics = GenericsInCalls::All;
  marshaler.refusesHardwareVectors = false;
  marshaler.refusesWideNumbersByValue = false;
  marshaler.checksMarshalAs = false;
  marshaler.refusesComFormsWithoutCom = false;
  marshaler.restrictsHandles = false;
  marshaler.passesAnyPointerArray = true;
  return traits;
}

}  // namespace

Mono::Mono(Target target) : RuntimeModel(traitsOfMono(target)) {}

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
