// Mono's managed layout. Nothing is sorted by size. Fields keep their order, except that an Auto class takes two
// passes, and places the fields that hold references in the first:
//
//     class { byte a; long b; object c; short d; }     c@0, and then a@8 b@16 d@24; size 32
//     the same fields in a struct, even an Auto one    a@0 b@8 c@16 d@24; size 32
//
// Pack and Size apply to every kind of layout, and a class is rounded up like a struct.
//
// Source: mono_class_layout_fields in class-init.c. pin:MonoOrder pin:MonoPackAndSize pin:LayoutOverAutoBase

#include <algorithm>

#include "layout/engine/field_types.h"
#include "layout/engine/mono/mono.h"

namespace clrlayout::engine {
namespace {

/// Source: the test for "bigger than 1Mb" in mono_class_layout_fields. pin:MonoStructLimit
constexpr Bytes kLargestMonoStruct = 1 << 20;

/// Tells whether the field is one of those that an Auto class puts first.
bool isMovedToFront(const FieldLayout& field, const TypeLayout& type) {
  return type.managed->algorithm == LayoutKind::Auto && holdsReferences(field);
}

/// A declared Size counts from the end of the base. Unlike on CoreCLR, it does not turn the rounding off.
SizeRounding monoRounding(const TypeLayout& type) {
  const Bytes baseSize = type.base != nullptr ? type.base->managed->size : 0;
  return {.least = baseSize + type.definition->size, .multiple = type.managed->alignment};
}

/// Offsets count from the start of the object's data, so they can overlay a base class. References must be aligned, but
/// the test for overlaps is disabled in Mono's source. Only here does a Size turn the rounding off. pin:MonoExplicit
void placeAtOffsets(MethodTable& type, Bytes pointerSize) {
  Layout& layout = *type.managed;
  Bytes end = 0;
  for (FieldLayout& field : type.ownFields()) {
    field.offset = *field.decl->offset;
    layout.alignment = std::max(layout.alignment, field.alignment);
    end = std::max(end, field.offset + field.size);
    if (holdsReferences(field) && field.offset % pointerSize != 0) {
      fail(type, Failure::MisalignedReference, field.decl, describeField(*field.decl), "has a reference", field.offset,
           "", pointerSize);
    }
  }
  SizeRounding rounding = monoRounding(type);
  if (type.definition->size != 0) rounding.multiple = 1;
  layout.size = rounding.sizeFor(end);
}

void placeInPasses(MethodTable& type, Bytes pointerSize) {
  Layout& layout = *type.managed;
  Bytes end = type.base != nullptr ? type.base->managed->size : 0;
  for (const bool isFirstPass : {true, false}) {
    for (FieldLayout& field : type.ownFields()) {
      if (isMovedToFront(field, type) != isFirstPass) continue;
      // The collector needs references at whole words, whatever Pack says.
      if (holdsReferences(field)) field.alignment = std::max(field.alignment, pointerSize);
      layout.alignment = std::max(layout.alignment, field.alignment);
      field.offset = roundUp(end, field.alignment);
      end = field.offset + field.size;
    }
  }
  layout.size = monoRounding(type).sizeFor(end);
}

}  // namespace

void Mono::placeFields(MethodTable& type, ClassLoader& loader) const {
  const TypeDefinition& definition = *type.definition;
  Layout& layout = *type.managed;
  layout.algorithm = type.isValueType() && !type.hasLayout() ? LayoutKind::Sequential : definition.layout;
  if (type.base != nullptr) layout.alignment = type.base->managed->alignment;
  for (FieldLayout& field : type.ownFields()) {
    if (definition.pack != 0) field.alignment = std::min(field.alignment, definition.pack);
  }

  if (definition.layout == LayoutKind::Explicit) {
    placeAtOffsets(type, traits.pointerSize);
  } else {
    placeInPasses(type, traits.pointerSize);
  }
  if (type.isValueType() && layout.size > kLargestMonoStruct) {
    fail(type, Failure::TooLargeForMono, nullptr, layout.size, kLargestMonoStruct);
  } else if (layout.size > INT32_MAX) {
    fail(type, Failure::TooLarge, nullptr, layout.size, INT32_MAX);
  }
  if (isProcessorVector(*type.type)) layout.size = loader.vectorWidth;
}

// The fields of the first pass keep their order among themselves too. They are all aligned to a word, so no order of
// them is better than another.
bool Mono::keepsDeclaredOrder(const FieldLayout& field, const TypeLayout& type) const {
  return !isMovedToFront(field, type);
}

SizeRounding Mono::sizeRoundingOf(const TypeLayout& type) const {
  return monoRounding(type);
}

}  // namespace clrlayout::engine
