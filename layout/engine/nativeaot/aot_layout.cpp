// NativeAOT's managed layout. Its compiler shares this code with the one that precompiles for CoreCLR, so structs and
// Auto classes come out as they do there. Classes with a layout do not, since they simply continue where the base ends:
//
//     [Sequential] class Base { long a; byte b; }               a@0 b@8, and 9 bytes, where CoreCLR rounds to 16
//     [Sequential] class Derived : Base { byte c; }             c@9
//     [Explicit] class Next : Base { [FieldOffset(0)] int n; }  n@9, where CoreCLR counts the base twice
//
// Source: ComputeInstanceFieldLayout in CompilerMetadataFieldLayoutAlgorithm.cs chooses the algorithm, and
// MetadataFieldLayoutAlgorithm.cs has them. pin:AotDerivedClasses

#include <algorithm>
#include <bit>

#include "layout/engine/coreclr/coreclr.h"
#include "layout/engine/field_types.h"
#include "layout/engine/loader/stages.h"
#include "layout/engine/nativeaot/native_aot.h"
#include "layout/model/type_name.h"

namespace clrlayout::engine {
namespace {

Bytes endOfBase(const TypeLayout& type) {
  return type.base != nullptr ? type.base->managed->size : 0;
}

/// Source: ComputeInstanceLayout. pin:AotMixedBases
void checkKindOfBase(MethodTable& type, const AotQuirks& quirks) {
  if (type.base == nullptr || !type.hasLayout()) return;
  const LayoutKind own = type.definition->layout;
  const LayoutKind inherited = type.base->definition->layout;
  if (inherited == LayoutKind::Auto) {
    fail(type, Failure::AutoBase, nullptr, nameOf(own), shortName(*type.base->type));
  } else if (inherited != own && !quirks.mixesLayoutKinds) {
    fail(type, Failure::BaseOfOtherLayout, nullptr, nameOf(own), shortName(*type.base->type), nameOf(inherited));
  }
}

/// A class is never rounded, and from version 9 on only a Sequential one heeds its Size.
/// Source: ComputeInstanceSize. pin:AotSizes
SizeRounding declaredRoundingOf(const TypeLayout& type, const AotQuirks& quirks) {
  const Layout& layout = *type.managed;
  const bool isExtended = layout.algorithm == LayoutKind::CStruct || layout.algorithm == LayoutKind::CUnion;
  const Bytes declared = isExtended ? 0 : type.definition->size;
  if (!type.isValueType()) {
    const bool heedsSize = layout.algorithm == LayoutKind::Sequential || quirks.sizesExplicitClasses;
    return {.least = heedsSize ? endOfBase(type) + declared : 0};
  }
  if (declared == 0) return {.least = 1, .multiple = layout.alignment};
  return {.least = declared, .multiple = type.hasReferences && quirks.roundsSizeForReferences ? quirks.pointerSize : 1};
}

/// Source: ComputeSequentialFieldLayout, ComputeExplicitFieldLayout, ComputeCStructFieldLayout and
/// ComputeCUnionFieldLayout.
void placeAsDeclared(MethodTable& type, const AotQuirks& quirks) {
  const TypeDefinition& definition = *type.definition;
  const bool isExtended = definition.layout == LayoutKind::CStruct || definition.layout == LayoutKind::CUnion;
  if (isExtended && (type.hasReferences || type.info.isOrHoldsAutoLayout)) fail(type, Failure::ExtendedLayoutContent);

  Layout& layout = *type.managed;
  layout.algorithm = definition.layout;
  const CStyleRequest request{
      .kind = definition.layout, .start = endOfBase(type), .pack = isExtended ? 0 : definition.pack};
  layout.alignment = placeCStyle(type.ownFields(), request).alignment;
  Bytes end = request.start;
  for (const FieldLayout& field : type.ownFields()) end = std::max(end, field.offset + field.size);
  layout.size = declaredRoundingOf(type, quirks).sizeFor(end);
  if (definition.layout == LayoutKind::Explicit) validateExplicitLayout(type, quirks);
}

/// The fields go where CoreCLR puts them. A type that fits in a word is aligned to a power of two that holds it, and a
/// larger one like its most aligned field, where any number or reference asks for a word.
/// Source: ComputeAutoFieldLayout. pin:AotAuto
void placeBySize(MethodTable& type, const AotQuirks& quirks) {
  Bytes largest = 1;
  for (const FieldLayout& field : type.ownFields()) {
    const bool isAlignedAsItself = field.category == FieldCategory::Struct || quirks.alignsEightByteFields;
    const Bytes least = field.category == FieldCategory::Struct ? 1 : quirks.pointerSize;
    largest = std::max({largest, least, isAlignedAsItself ? field.alignment : 1});
  }
  const Bytes end = placeAutoFields(type, quirks);

  Layout& layout = *type.managed;
  layout.algorithm = LayoutKind::Auto;
  if (end <= quirks.pointerSize && type.isValueType()) {
    layout.alignment = static_cast<Bytes>(std::bit_ceil(static_cast<std::uint64_t>(end)));
  } else {
    const bool needsEight = quirks.alignsEightByteFields && largest >= 8;
    layout.alignment = !type.hasReferences ? largest : needsEight ? 8 : quirks.pointerSize;
  }
  layout.size = type.isValueType() ? roundUp(std::max<Bytes>(end, 1), layout.alignment) : end;
}

/// Source: AdjustForInlineArray. pin:AotInlineArrays
void repeatInlineElement(MethodTable& type, const AotQuirks& quirks) {
  Layout& layout = *type.managed;
  layout.size *= layout.repeat;
  if (layout.size > quirks.largestInlineArray) {
    fail(type, Failure::TooLarge, nullptr, layout.size, quirks.largestInlineArray);
  }
}

/// Source: VectorFieldLayoutAlgorithm, VectorOfTFieldLayoutAlgorithm and Int128FieldLayoutAlgorithm. pin:AotVectors
void applyIntrinsicTypes(MethodTable& type, const AotQuirks& quirks, Bytes vectorWidth) {
  Layout& layout = *type.managed;
  if (isProcessorVector(*type.type)) layout.size = vectorWidth;
  const Bytes forced = std::min(hardwareAlignmentOf(*type.type), quirks.largestVectorAlignment);
  if (forced != 0) layout.alignment = forced;
}

}  // namespace

void NativeAot::placeFields(MethodTable& type, ClassLoader& loader) const {
  checkKindOfBase(type, quirks_);
  if (type.error) return;
  LayoutInfo& info = type.info;
  info.isOrHoldsAutoLayout = !type.hasLayout() || std::ranges::any_of(type.ownFields(), [](const FieldLayout& field) {
    return field.nested != nullptr && nestedIn(field).info.isOrHoldsAutoLayout;
  });
  if (type.definition->layout == LayoutKind::Sequential && type.hasReferences) type.reordered = pathToReference(type);
  if (type.hasLayout() && !type.reordered) {
    placeAsDeclared(type, quirks_);
  } else {
    placeBySize(type, quirks_);
  }
  if (type.definition->inlineArrayLength) repeatInlineElement(type, quirks_);
  // The compiler counts in 32-bit numbers. It is not measured.
  if (type.managed->size > INT32_MAX) fail(type, Failure::TooLarge, nullptr, type.managed->size, INT32_MAX);
  if (type.error) return;

  const bool inheritsAlign8 = type.base != nullptr && type.parent()->info.requiresAlign8;
  info.requiresAlign8 = quirks_.alignsEightByteFields && (type.managed->alignment >= 8 || inheritsAlign8);
  applyIntrinsicTypes(type, quirks_, loader.vectorWidth);
}

// On Arm32 the size of a type that needs 8-byte alignment is rounded to that first: that of a class with its type
// pointer, and that of a struct without. Source: BaseSize in EETypeNode.cs. pin:AotHeapSizes
HeapLayout NativeAot::heapOf(const TypeLayout& type, Bytes data) const {
  if (type.shape == Shape::Array) return allocate(traits, traits.pointerSize + boundsSizeOf(*type.type), data);
  if (type.shape == Shape::String) return allocate(traits, kLengthSize, data);
  const Bytes rounded = data + (type.isValueType() ? 0 : traits.pointerSize);
  const bool needsEight = static_cast<const MethodTable&>(type).info.requiresAlign8;
  return allocate(traits, 0, data, needsEight ? roundUp(rounded, 8) - rounded : 0);
}

bool NativeAot::keepsDeclaredOrder(const FieldLayout& field, const TypeLayout& type) const {
  return type.managed->algorithm != LayoutKind::Auto || autoLayoutKeepsOrderOf(field);
}

SizeRounding NativeAot::sizeRoundingOf(const TypeLayout& type) const {
  const Layout& layout = *type.managed;
  if (layout.algorithm == LayoutKind::Auto) return {.multiple = type.isValueType() ? layout.alignment : 1};
  return declaredRoundingOf(type, quirks_);
}

}  // namespace clrlayout::engine
