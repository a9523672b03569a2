// Puts CoreCLR's native layout of a type together. There are three cases:
//
//  - An Auto type has none.
//  - A blittable type is never converted, so it reports its managed offsets.
//  - Any other type goes through the C-style calculation again, with the native size of each field.
//
// A field that cannot be marshaled takes one byte, and spoils only the type that declares it and those derived from it:
//
//     struct Bad { int n; (int, int) t; }     Marshal.SizeOf throws, because a tuple is Auto.
//     struct HoldsBad { Bad b; }              Marshal.SizeOf gives 8: n, one byte for t, and padding.
//
// Source: EEClassNativeLayoutInfo::CollectNativeLayoutFieldMetadataThrowing in classlayoutinfo.cpp, and
// IsStructMarshalable in fieldmarshaler.cpp. pin:MarshaledOrder pin:NestedBadField

#include <algorithm>

#include "layout/engine/coreclr/coreclr.h"
#include "layout/engine/coreclr/field_marshaler.h"
#include "layout/engine/field_types.h"
#include "layout/engine/marshaling/native_layout_builder.h"

namespace clrlayout::engine {
namespace {

/// Runs the C-style calculation after the native extent of the base, which is counted once here.
CStyleExtent placeNatively(const MethodTable& type, std::span<FieldLayout> fields) {
  const TypeDefinition& definition = *type.definition;
  CStyleRequest request{.kind = definition.layout, .pack = definition.pack, .declaredSize = definition.size};
  if (const MethodTable* base = type.parent()) {
    request.start = base->info.isZeroSized ? 0 : base->info.nativeExtent.size;
    request.baseAlignment = base->info.nativeExtent.alignment;
  }
  const CStyleExtent extent = placeCStyle(fields, request);
  return {std::max<Bytes>(extent.size, 1), extent.alignment};
}

/// That the runtime reports the managed figures, even where its own native calculation differs, is known by measurement
/// alone. pin:BlittableClassSize pin:SequentialOverExplicitBase
Layout copyManagedLayout(MethodTable& type, const Quirks& quirks) {
  Layout layout = *type.managed;
  layout.algorithm = type.definition->layout;
  layout.alignment = type.info.managedExtent.alignment;
  if (!quirks.blittableSizeIsManaged) layout.size = type.info.managedExtent.size;
  for (FieldLayout& field : layout.fields) {
    const NativeField native = field.category == FieldCategory::Struct
                                   ? nativeBuiltInStruct(field.size, field.alignment)
                                   : nativeCopyOf(withoutEnum(*field.type), quirks);
    field.nativeForm = native.form;
    field.marshaledAs = native.marshaledAs;
  }
  if (!type.isValueType()) {
    // A derived class that is not blittable continues from the native calculation all the same.
    std::vector<FieldLayout> own(type.ownFields().begin(), type.ownFields().end());
    type.info.nativeExtent = placeNatively(type, own);
    if (type.reordered) layout.alignment = type.info.nativeExtent.alignment;
  }
  return layout;
}

/// pin:MarshaledInlineArray
std::optional<std::int64_t> nativeRepeatOf(const TypeDefinition& definition, const Quirks& quirks) {
  const bool isForgotten = quirks.marshalsPackedInlineArrayAsOne && (definition.pack != 0 || definition.size != 0);
  return isForgotten ? std::nullopt : definition.inlineArrayLength;
}

}  // namespace

NativeField CoreClr::marshalField(const FieldLayout& field, const MethodTable& owner, ClassLoader& loader) const {
  return FieldMarshaler(field, owner, loader).run();
}

std::optional<NativeField> CoreClr::replaceBadNestedType(const FieldLayout& /*field*/,
                                                         const NativeField& /*native*/) const {
  return std::nullopt;
}

std::vector<NativeField> CoreClr::marshalFields(const MethodTable& type, ClassLoader& loader) const {
  std::vector<NativeField> natives;
  if (!type.hasLayout() || type.isBlittable()) return natives;
  natives.reserve(type.ownFields().size());
  for (const FieldLayout& field : type.ownFields()) natives.push_back(marshalField(field, type, loader));
  return natives;
}

void CoreClr::placeNativeFields(MethodTable& type, std::span<const NativeField> fields) const {
  if (!type.hasLayout()) {
    type.notMarshalable = Cause{Cause::Reason::AutoLayout, {}};
    return;
  }
  if (type.isBlittable()) {
    publishNativeLayout(type, copyManagedLayout(type, quirks_));
    return;
  }
  NativeLayoutBuilder builder(type, NativeObstacle::Kind::Throws);
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const FieldLayout& managed = type.ownFields()[i];
    const MethodTable* inlined = fields[i].inlined;
    const bool nestsBadField =
        inlined != nullptr && inlined->obstacle && inlined->obstacle->kind == NativeObstacle::Kind::BadField;
    const std::optional<NativeField> other = nestsBadField ? replaceBadNestedType(managed, fields[i]) : std::nullopt;
    builder.add(managed, other ? *other : fields[i]);
  }
  CStyleExtent extent = type.info.nativeExtent = placeNatively(type, builder.ownFields());
  const std::optional<std::int64_t> repeat = nativeRepeatOf(*type.definition, quirks_);
  if (repeat) extent.size = *repeat * builder.ownFields().front().size;
  Layout layout = builder.finish(extent);
  layout.repeat = repeat.value_or(1);
  publishNativeLayout(type, std::move(layout));
}

}  // namespace clrlayout::engine
