// What the allocator charges. An object is a header word, a type pointer and its data. An array adds its length and
// bounds, a string its length and a terminator. CoreCLR rounds up to the pointer size, and to at least three words;
// Mono rounds up to 8.

#include <fmt/core.h>

#include <algorithm>

#include "layout/engine/field_types.h"
#include "layout/engine/stages.h"
#include "layout/model/type_name.h"

namespace clrlayout::engine {
namespace {

constexpr Bytes kLengthSize = 4;

HeapLayout heapOf(Bytes lengths, Bytes data, Bytes padding, const Rules& rules) {
  const Bytes word = rules.pointerSize;
  const Bytes used = 2 * word + lengths + data;
  const Bytes total = rules.isMono ? roundUp(used, 8) : std::max(roundUp(used + padding, word), 3 * word);
  return {
      .header = word, .typePointer = word, .lengths = lengths, .data = data, .rounding = total - used, .total = total};
}

/// Sets `elementSize`, or else an error.
void measureElement(Subject& array, Subjects& subjects) {
  constexpr Bytes kLargestElement = 65'535;
  const TypeRef& type = array.type->element();
  array.elementSize = subjects.rules.pointerSize;
  array.hasReferences = categoryOf(type) == FieldCategory::Reference;
  if (array.hasReferences && type.kind != TypeRef::Kind::Named) return;

  Subject& element = subjects.of(&type);
  checkLoading(element, subjects);
  if (element.error) {
    const bool matters = !array.hasReferences || element.error->kind == LayoutError::Kind::LoadFailure;
    if (matters) fail(array, errorSpreadFrom(element, "its element type", nullptr));
    return;
  }
  if (array.hasReferences) return;
  array.elementSize = element.managed->size;
  array.hasReferences = element.hasReferences;
  array.dependsOnVectorWidth = element.dependsOnVectorWidth;
  if (type.kind == TypeRef::Kind::ByRef || (isStruct(type) && type.decl->isRefStruct)) {
    fail(array, Failure::StackOnlyElement, nullptr, shortName(type));
  } else if (array.elementSize > kLargestElement && !subjects.rules.isMono) {
    fail(array, Failure::ElementTooLarge, nullptr, array.elementSize, kLargestElement);
  }
}

/// The product of `lengths`, or else an error.
void countElements(Subject& sized, std::span<const std::int64_t> lengths) {
  const std::int64_t longest = sized.shape == Shape::String ? 0x3FFF'FFDF : 0x7FFF'FFC7;
  sized.length = lengths.empty() ? 0 : 1;
  for (const std::int64_t length : lengths) {
    if (length < 0 || length > longest || sized.length * length > UINT32_MAX) {
      fail(sized, Failure::InvalidLength, nullptr, longest, UINT32_MAX);
      return;
    }
    sized.length *= length;
  }
}

HeapLayout heapOfArray(const Subject& array, const Rules& rules) {
  const Bytes bounds = array.type->number > 1 ? 2 * kLengthSize * array.type->number : 0;
  Bytes data = array.length * array.elementSize;
  if (!rules.isMono) return heapOf(rules.pointerSize + bounds, data, 0, rules);
  // Mono has a pointer to the bounds, which follow the elements.
  if (bounds != 0) data = roundUp(data, kLengthSize);
  return heapOf(2 * rules.pointerSize + bounds, data, 0, rules);
}

}  // namespace

HeapLayout heapOfInstance(Bytes data, const Rules& rules) {
  return heapOf(0, data, 0, rules);
}

void layOutSized(Subject& sized, std::span<const std::int64_t> lengths, Subjects& subjects) {
  const Rules& rules = subjects.rules;
  sized.managedProgress = sized.loadProgress = sized.nativeProgress = Progress::Done;
  sized.elementSize = 2;
  if (sized.shape == Shape::Array) measureElement(sized, subjects);
  countElements(sized, lengths);
  if (sized.error) return;

  sized.heap = sized.shape == Shape::Array
                   ? heapOfArray(sized, rules)
                   : heapOf(kLengthSize, (sized.length + 1) * sized.elementSize, rules.stringPadding, rules);
  if (rules.pointerSize == 4 && sized.heap->total > UINT32_MAX) {
    fail(sized, Failure::TooLargeForProcess, nullptr, sized.heap->total);
    return;
  }
  sized.managed = Layout{.size = sized.heap->lengths + sized.heap->data, .alignment = rules.pointerSize};
  sized.notMarshalable = sized.notBlittable = Cause{Cause::Reason::NoFixedSize, {}};
}

}  // namespace clrlayout::engine
