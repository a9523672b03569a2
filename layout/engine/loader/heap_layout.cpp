// Works out what the allocator charges. An object is a header word, a type pointer and its data. An array adds its
// length, and a string its length and a terminator. The runtime's model says how large those parts are and how the sum
// is rounded. On a 64-bit target:
//
//                                   header  type  lengths  data    CoreCLR  Mono
//     class { }                        8      8      0       0       24      16
//     class { long a; byte b; }        8      8      0       9       32      32
//     an array of 3 three-byte structs 8      8    8 or 16   9       40      48
//     a string of 2 characters         8      8      4       6       32      32
//
// pin:HeapSizes

#include <algorithm>

#include "layout/engine/field_types.h"
#include "layout/engine/loader/stages.h"
#include "layout/model/type_name.h"

namespace clrlayout::engine {
namespace {

/// These are the limits of AllocateString and MaxArrayLength in CoreCLR's gchelpers.cpp. They are taken from there and
/// not measured, because the objects would not fit into memory.
constexpr std::int64_t kLongestString = 0x3FFF'FFDF;
constexpr std::int64_t kLongestArray = 0x7FFF'FFC7;

constexpr Bytes kCharSize = 2;

/// Sets the array's `elementSize`, or else an error.
void measureElement(MethodTable& array, ClassLoader& loader) {
  const TypeRef& type = array.type->element();
  array.elementSize = loader.traits.pointerSize;
  array.hasReferences = categoryOf(type) == FieldCategory::Reference;
  if (array.hasReferences && type.kind != TypeRef::Kind::Named) return;

  MethodTable& element = checkLoading(loader.tableOf(&type), loader);
  if (element.error) {
    // A reference is one word even if the fields of its class are unknown.
    if (!array.hasReferences || failsToLoad(element))
      fail(array, errorSpreadFrom(element, "its element type", nullptr));
    return;
  }
  if (array.hasReferences) return;
  array.elementSize = element.managed->size;
  array.hasReferences = element.hasReferences;
  array.dependsOnVectorWidth = element.dependsOnVectorWidth;
  if (type.kind == TypeRef::Kind::ByRef || (isStruct(type) && type.decl->isRefStruct)) {
    fail(array, Failure::StackOnlyElement, nullptr, shortName(type));
  } else if (array.elementSize > loader.traits.largestArrayElement) {
    fail(array, Failure::ElementTooLarge, nullptr, array.elementSize, loader.traits.largestArrayElement);
  }
}

/// Sets the type's `length` to the product of `lengths`, or else sets an error.
void countElements(MethodTable& type, std::span<const std::int64_t> lengths) {
  const std::int64_t longest = type.shape == Shape::String ? kLongestString : kLongestArray;
  type.length = lengths.empty() ? 0 : 1;
  for (const std::int64_t length : lengths) {
    if (length < 0 || length > longest || type.length * length > UINT32_MAX) {
      fail(type, Failure::InvalidLength, nullptr, longest, UINT32_MAX);
      return;
    }
    type.length *= length;
  }
}

}  // namespace

HeapLayout allocate(const RuntimeTraits& traits, Bytes lengths, Bytes data, Bytes slack) {
  const Bytes word = traits.pointerSize;
  const Bytes used = 2 * word + lengths + data;
  const Bytes total = traits.allocation.sizeFor(used + slack);
  return {
      .header = word, .typePointer = word, .lengths = lengths, .data = data, .rounding = total - used, .total = total};
}

// An array of one dimension starts at 0, and has only the length that every array has.
// Source: Module::CreateArrayMethodTable in CoreCLR's array.cpp, and mono_array_new_full_checked in Mono's object.c.
Bytes boundsSizeOf(const TypeRef& array) {
  return array.number > 1 ? 2 * kLengthSize * array.number : 0;
}

void measureInstance(MethodTable& type, const RuntimeModel& model) {
  const TypeDecl* decl = type.type->decl;
  if (decl != nullptr && (decl->isRefStruct || decl->kind == TypeKind::Interface)) return;
  // Boxing a `T?` gives a boxed T.
  const bool isNullable = isFramework(*type.type, "System.Nullable`1") && type.managed->fields.size() == 2;
  type.heap = model.heapOf(type, isNullable ? type.managed->fields.back().size : type.managed->size);
}

void layOutArrayOrString(MethodTable& type, std::span<const std::int64_t> lengths, ClassLoader& loader) {
  type.managedStage = type.loadStage = type.marshaledStage = Progress::Done;
  type.elementSize = kCharSize;
  if (type.shape == Shape::Array) measureElement(type, loader);
  countElements(type, lengths);
  if (type.error) return;

  const std::int64_t terminators = type.shape == Shape::String ? 1 : 0;
  type.heap = loader.model.heapOf(type, (type.length + terminators) * type.elementSize);
  if (loader.traits.pointerSize == 4 && type.heap->total > UINT32_MAX) {
    fail(type, Failure::TooLargeForProcess, nullptr, type.heap->total);
    return;
  }
  type.managed = Layout{.size = type.heap->lengths + type.heap->data, .alignment = loader.traits.pointerSize};
  type.notMarshalable = type.notBlittable = Cause{Cause::Reason::NoFixedSize, {}};
}

}  // namespace clrlayout::engine
