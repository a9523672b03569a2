// Chooses CoreCLR's algorithm for a type, and applies what the runtime adds afterwards: its limits, the repetition of
// an inline array, and the types that it knows by name. This follows PlaceInstanceFields in methodtablebuilder.cpp.

#include "layout/engine/coreclr/coreclr.h"

#include <algorithm>

#include "layout/engine/field_types.h"
#include "layout/engine/loader/stages.h"

namespace clrlayout::engine {
namespace {

/// Collects the flags that a type takes over from its base and its fields.
/// Source: EEClassLayoutInfo::GetNestedFieldFlags in classlayoutinfo.cpp, and CheckLayoutDependsOnOtherModules in
/// methodtablebuilder.cpp.
void inheritLayoutFlags(MethodTable& type, const Quirks& quirks) {
  LayoutInfo& info = type.info;
  const auto inherit = [&](const MethodTable& part) {
    info.requiresAlign8 |= part.info.requiresAlign8;
    info.isOrHoldsAutoLayout |= part.info.isOrHoldsAutoLayout;
    info.dependsOnOtherAssembly |=
        part.info.dependsOnOtherAssembly || !part.decl().assembly->isOneUnitWith(*type.decl().assembly);
  };
  info.isOrHoldsAutoLayout = !type.hasLayout();
  if (type.base != nullptr) inherit(*type.parent());
  for (const FieldLayout& field : type.ownFields()) {
    if (field.nested != nullptr) {
      inherit(nestedIn(field));
    } else if (quirks.alignsEightByteFields && field.size == 8) {
      info.requiresAlign8 = true;
    }
  }
}

/// The count is a 16-bit number. Source: the end of InitializeFieldDescs in methodtablebuilder.cpp. It is not measured.
void checkFieldCount(MethodTable& type) {
  constexpr std::size_t kMostFields = 0xFFFF;
  if (type.managed->fields.size() > kMostFields) fail(type, Failure::TooManyFields, nullptr, kMostFields);
}

/// pin:OffsetLimit
void checkOffsets(MethodTable& type, const Quirks& quirks) {
  for (const FieldLayout& field : type.ownFields()) {
    if (field.offset <= quirks.lastOffset) continue;
    fail(type, Failure::OffsetTooLarge, field.decl, describeField(*field.decl), field.offset, quirks.lastOffset);
    return;
  }
}

/// pin:InlineArrayLimit
void checkTypeSize(MethodTable& type, const Quirks& quirks) {
  const Layout& layout = *type.managed;
  const bool isAuto = layout.algorithm == LayoutKind::Auto;
  Bytes largest = isAuto ? quirks.lastOffset : INT32_MAX;
  if (layout.repeat > 1) largest = isAuto ? quirks.largestAutoInlineArray : quirks.largestInlineArray;
  if (layout.size > largest) fail(type, Failure::TooLarge, nullptr, layout.size, largest);
}

/// Before any instantiation, the runtime loads the open generic type, in which a type parameter counts as a reference.
/// So an inline array of T is limited as one of references is, even over bytes.
/// Source: the "typical instantiation" in MethodTable::DoFullyLoad, in methodtable.cpp. pin:GenericInlineArrayLimit
void checkOpenInlineArray(MethodTable& type, const Quirks& quirks) {
  if (type.definition->fields.front().type->kind != TypeRef::Kind::Parameter) return;
  const std::int64_t most = quirks.largestAutoInlineArray / quirks.pointerSize;
  if (type.managed->repeat > most) fail(type, Failure::GenericInlineArrayTooLong, nullptr, type.managed->repeat, most);
}

/// An inline array is laid out as a struct with one field, and then its size is multiplied.
/// Source: the ends of HandleAutoLayout and HandleSequentialLayout in methodtablebuilder.cpp.
void repeatElement(MethodTable& type, const Quirks& quirks) {
  Layout& layout = *type.managed;
  layout.size *= layout.repeat;
  type.info.managedExtent.size *= layout.repeat;
  checkTypeSize(type, quirks);
  checkOpenInlineArray(type, quirks);
}

/// Source: CheckForSystemTypes in methodtablebuilder.cpp. The width of `Vector<T>` and the alignment of Int128 are
/// known by measurement alone. pin:VectorAlignment
void applySystemTypes(MethodTable& type, const Quirks& quirks, Bytes vectorWidth) {
  Layout& layout = *type.managed;
  CStyleExtent& extent = type.info.managedExtent;
  if (isProcessorVector(*type.type)) layout.size = extent.size = vectorWidth;
  const Bytes forced = std::min(hardwareAlignmentOf(*type.type), quirks.largestVectorAlignment);
  if (forced != 0) layout.alignment = extent.alignment = forced;
}

/// Whatever its own algorithm found, a struct with references is placed in other types as a reference would be.
/// Source: GetFieldPlacementInfo in classlayoutinfo.cpp. pin:SequentialWithReference pin:EightByteAlignment
void alignAsField(MethodTable& type, const Quirks& quirks) {
  if (type.hasReferences) type.managed->alignment = quirks.pointerSize;
  if (type.info.requiresAlign8) type.managed->alignment = 8;
}

}  // namespace

void CoreClr::placeFields(MethodTable& type, ClassLoader& loader) const {
  inheritLayoutFlags(type, quirks_);
  checkFieldCount(type);
  if (type.error) return;
  if (type.hasLayout()) {
    layOutDeclared(type, loader);
  } else {
    layOutAuto(type, quirks_);
  }
  checkOffsets(type, quirks_);
  checkTypeSize(type, quirks_);
  if (type.error) return;
  if (type.managed->repeat > 1) repeatElement(type, quirks_);
  applySystemTypes(type, quirks_, loader.vectorWidth);
  if (type.isValueType()) alignAsField(type, quirks_);
}

// An array's length is padded to a whole word, while a string's characters follow its length directly.
// Source: Module::CreateArrayMethodTable in array.cpp, and StringObject::GetBaseSize in object.inl. pin:HeapSizes
HeapLayout CoreClr::heapOf(const TypeLayout& type, Bytes data) const {
  if (type.shape == Shape::Array) return allocate(traits, traits.pointerSize + boundsSizeOf(*type.type), data);
  return allocate(traits, type.shape == Shape::String ? kLengthSize : 0, data);
}

bool CoreClr::keepsDeclaredOrder(const FieldLayout& field, const TypeLayout& type) const {
  return type.managed->algorithm != LayoutKind::Auto || autoLayoutKeepsOrderOf(field);
}

SizeRounding CoreClr::sizeRoundingOf(const TypeLayout& type) const {
  const Layout& layout = *type.managed;
  if (layout.algorithm == LayoutKind::Auto) return {.multiple = type.isValueType() ? layout.alignment : 1};
  const Bytes start = type.base != nullptr && !type.base->managed->fields.empty() ? type.base->managed->size : 0;
  return cStyleRounding({.start = start, .declaredSize = type.definition->size}, layout.alignment);
}

}  // namespace clrlayout::engine
