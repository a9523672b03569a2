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
#include "layout/engine/mono/mono_references.h"

namespace clrlayout::engine {
namespace {

/// Tells whether the field is one of those that an Auto class puts first.
bool isMovedToFront(const FieldLayout& field, const TypeLayout& type) {
  if (type.managed->algorithm != LayoutKind::Auto || !holdsReferences(field)) return false;
  // Unity's native code reads lists, so its fork leaves them alone. Source: the same function in
  // Unity-Technologies/mono.
  return !type.type->decl->assembly->unityVersion || !isFramework(*type.type, "System.Collections.Generic.List`1");
}

/// Explicit offsets count from the start of the object's data, so they can overlay a base class. Gives the end of the
/// fields. pin:MonoExplicit
Bytes placeAtOffsets(MethodTable& type) {
  Layout& layout = *type.managed;
  Bytes end = 0;
  for (FieldLayout& field : type.ownFields()) {
    field.offset = field.decl->offset && layout.algorithm == LayoutKind::Explicit ? *field.decl->offset : 0;
    layout.alignment = std::max(layout.alignment, field.alignment);
    end = std::max(end, field.offset + field.size);
  }
  return end;
}

/// Gives the end of the fields. The one field of an inline array counts as often as it repeats, so its elements are
/// not rounded one by one. pin:MonoInlineArrays
Bytes placeInPasses(MethodTable& type, Bytes pointerSize) {
  Layout& layout = *type.managed;
  Bytes end = type.base != nullptr ? type.base->managed->size : 0;
  for (const bool isFirstPass : {true, false}) {
    for (FieldLayout& field : type.ownFields()) {
      if (isMovedToFront(field, type) != isFirstPass) continue;
      // The collector needs references at whole words, whatever Pack says.
      if (holdsReferencesOnMono(field)) field.alignment = std::max(field.alignment, pointerSize);
      layout.alignment = std::max(layout.alignment, field.alignment);
      field.offset = roundUp(end, field.alignment);
      end = field.offset + field.size * layout.repeat;
    }
  }
  return end;
}

/// Mono takes no notice of a generic struct here, so a tuple may lie in a CStruct.
/// Source: any_field_has_auto_layout in mono_class_layout_fields. pin:MonoExtendedLayouts
void checkExtendedLayout(MethodTable& type) {
  const TypeDefinition& definition = *type.definition;
  const auto isSeenAsAuto = [](const FieldLayout& field) {
    return field.nested != nullptr && field.type->arguments.empty() && nestedIn(field).info.isOrHoldsAutoLayout;
  };
  const bool hasFields = !definition.fields.empty() || !definition.staticFields.empty();
  type.info.isOrHoldsAutoLayout =
      (!type.hasLayout() && hasFields) || std::ranges::any_of(type.ownFields(), isSeenAsAuto);
  if (!isExtended(definition.layout)) return;
  if (type.hasReferences || type.info.isOrHoldsAutoLayout) fail(type, Failure::ExtendedLayoutContent);
  // Mono lays the generic definition out first, and there it takes a type parameter for a reference.
  for (const FieldDecl& field : definition.fields) {
    if (field.type->kind != TypeRef::Kind::Parameter) continue;
    fail(type, Failure::GenericExtendedLayoutOnMono, &field, describeField(field));
  }
}

/// Source: the tests for "bigger than 1Mb", "abnormally large" and "too big" in mono_class_layout_fields.
/// pin:MonoStructLimit pin:MonoInlineArrayLimits
void checkSizeOnMono(MethodTable& type, Bytes end, const MonoQuirks& quirks) {
  // The runtime knows the structs that compilers make for the data of large arrays by these names.
  const auto isNamed = [&](std::string_view part) { return type.decl().name.find(part) != std::string::npos; };
  const Bytes size = type.managed->size;
  const Bytes largest = INT32_MAX - 2 * quirks.pointerSize;
  if (type.definition->inlineArrayLength && end > kLargestMonoValue) {
    fail(type, Failure::TooLargeForMono, nullptr, end, "an inline array", kLargestMonoValue);
  } else if (quirks.limitsStructs && type.isValueType() && size > kLargestMonoValue &&
             !isNamed("StaticArrayInitTypeSize") && !isNamed("$ArrayType")) {
    fail(type, Failure::TooLargeForMono, nullptr, size, "a struct", kLargestMonoValue);
  } else if (size > largest) {
    fail(type, Failure::TooLarge, nullptr, size, largest);
  }
}

/// An Auto class that holds such an array loads all the same, unless it is generic. Whether any other holder does
/// depends on what was loaded before it. pin:MonoInlineArrayLimits
void refuseEmptyInlineArrays(MethodTable& type, Bytes end, ClassLoader& loader) {
  if (type.definition->inlineArrayLength && end == 0)
    loader.failAlone(type, errorOf(Failure::EmptyInlineArrayOnMono, nullptr));
  if (type.type->arguments.empty() && !type.isValueType() && !type.hasLayout()) return;
  for (const FieldLayout& field : type.ownFields()) {
    if (field.nested == nullptr || nestedIn(field).refusal == nullptr) continue;
    fail(type, Failure::LoadOrderOnMono, field.decl, describeField(*field.decl));
  }
}

}  // namespace

void Mono::placeFields(MethodTable& type, ClassLoader& loader) const {
  constexpr Bytes kAlignmentOfDouble = 8;
  const TypeDefinition& definition = *type.definition;
  Layout& layout = *type.managed;
  layout.algorithm = type.isValueType() && !type.hasLayout() ? LayoutKind::Sequential : definition.layout;
  if (type.base != nullptr) layout.alignment = type.base->managed->alignment;
  if (quirks_.packRaisesAlignment) {
    layout.alignment = std::max(layout.alignment, std::min(definition.pack, kAlignmentOfDouble));
  }
  for (FieldLayout& field : type.ownFields()) {
    if (definition.pack != 0) field.alignment = std::min(field.alignment, definition.pack);
  }
  noteRefFields(type);
  checkExtendedLayout(type);

  const bool isOverlaid = definition.layout == LayoutKind::Explicit || definition.layout == LayoutKind::CUnion;
  const Bytes end = isOverlaid ? placeAtOffsets(type) : placeInPasses(type, traits.pointerSize);
  if (definition.layout == LayoutKind::Explicit) checkReferencesOnMono(type, quirks_);
  // This is known by measurement alone. pin:MonoExtendedLayouts
  if (definition.layout == LayoutKind::CUnion && end == 0) fail(type, Failure::EmptyUnionOnMono);
  layout.size = sizeRoundingOf(type).sizeFor(end);
  if (layout.repeat > 1) layout.tail = layout.size - end;
  checkSizeOnMono(type, end, quirks_);
  refuseEmptyInlineArrays(type, end, loader);
  if (traits.sizesVectorByProcessor && isProcessorVector(*type.type)) layout.size = loader.vectorWidth;
}

// The fields of the first pass keep their order among themselves too. They are all aligned to a word, so no order of
// them is better than another.
bool Mono::keepsDeclaredOrder(const FieldLayout& field, const TypeLayout& type) const {
  return !isMovedToFront(field, type);
}

// A declared Size counts from the end of the base. pin:MonoExactSize
SizeRounding Mono::sizeRoundingOf(const TypeLayout& type) const {
  const TypeDefinition& definition = *type.definition;
  const Bytes baseSize = type.base != nullptr ? type.base->managed->size : 0;
  const bool isUnrounded =
      definition.size != 0 && (quirks_.sizeTurnsRoundingOff || definition.layout == LayoutKind::Explicit);
  return {.least = baseSize + definition.size, .multiple = isUnrounded ? 1 : type.managed->alignment};
}

}  // namespace clrlayout::engine
