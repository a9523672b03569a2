// Mono's native layout. Every type goes through it, whether it is blittable or not. Even an Auto type has one, which
// other types can store inline, though Marshal.SizeOf refuses it. The fields are placed as in C, with three differences
// from CoreCLR:
//
//     [Sequential] class Base { long a; }
//     [Sequential] class Derived : Base { bool b; }                  12 bytes: the base's alignment is not inherited
//     [Explicit] class Derived : Base { [FieldOffset(0)] bool b; }   b@0: explicit offsets ignore the base
//     [Sequential, Size = 5] struct { int a; }                       8 bytes: a Size is rounded up too, before .NET 9
//
// Source: mono_marshal_load_type_info in marshal.c. pin:MonoMarshaledLayout pin:MonoPackAndSize

#include <algorithm>
#include <utility>

#include "layout/engine/field_types.h"
#include "layout/engine/marshaling/native_layout_builder.h"
#include "layout/engine/mono/mono.h"
#include "layout/engine/mono/mono_blittable.h"

namespace clrlayout::engine {
namespace {

/// For these, Marshal.SizeOf gives the size of a pointer while Marshal.OffsetOf puts fields beyond it. For
/// TypedReference it ends the process. Source: mono_type_to_unmanaged in metadata.c, which Marshal.SizeOf goes through.
bool isNotMeasuredByItsFields(const TypeRef& type) {
  const ClassRole role = roleOf(type);
  return role == ClassRole::Delegate || role == ClassRole::SafeHandle || isFramework(type, "System.TypedReference") ||
         isFramework(type, "System.Runtime.InteropServices.HandleRef");
}

CStyleExtent placeNativelyOnMono(const MethodTable& type, std::span<FieldLayout> fields, Bytes baseSize,
                                 std::int64_t repeat, const MonoQuirks& quirks) {
  // MonoClass has four bits for packing_size, in class-private-definition.h, so a Pack from 16 on counts as none.
  constexpr Bytes kLargestPackThatCounts = 8;
  constexpr Bytes kDefaultExplicitPack = 8;
  const TypeDefinition& definition = *type.definition;
  const Bytes pack = definition.pack <= kLargestPackThatCounts ? definition.pack : 0;
  const bool isExplicit = definition.layout == LayoutKind::Explicit;
  CStyleRequest request{.start = baseSize, .pack = pack};
  if (isExplicit) request = {.kind = LayoutKind::Explicit};
  const Bytes alignment = placeCStyle(fields, request).alignment;

  const Bytes declared = type.hasLayout() ? baseSize + definition.size : 0;
  Bytes end = std::max(baseSize, declared);
  for (const FieldLayout& field : fields) end = std::max(end, field.offset + field.size * repeat);
  // To keep an Explicit type at exactly its Size, Mono once gave up the alignment. A Pack rules both out.
  // pin:MonoExactSize
  if (isExplicit && pack == 0 && declared != 0 && declared == end) {
    return {end, quirks.keepsExactNativeSize ? alignment : 1};
  }
  const bool isStated = definition.pack != 0 || definition.size != 0;
  if (quirks.keepsExactNativeSize && definition.layout == LayoutKind::Sequential && isStated && declared == end) {
    return {end, alignment};
  }
  const Bytes kept = isExplicit ? std::min(alignment, pack != 0 ? pack : kDefaultExplicitPack) : alignment;
  for (FieldLayout& field : fields) field.alignment = std::min(field.alignment, kept);
  return {roundUp(end, kept), kept};
}

/// Mono takes over the managed figures. But it stores every offset in the place of the first, so that Marshal.OffsetOf
/// gives nonsense. That is known by measurement alone. pin:MonoExtendedLayouts
void copyExtendedLayout(MethodTable& type, const RuntimeTraits& traits) {
  Layout layout = *type.managed;
  for (FieldLayout& field : layout.fields) {
    const NativeField native = field.nested != nullptr ? nativeBuiltInStruct(field.size, field.alignment)
                                                       : nativeCopyOf(withoutEnum(*field.type), traits);
    field.nativeForm = native.form;
    field.marshaledAs = native.marshaledAs;
    field.nested = nullptr;
  }
  type.marshaledUnknown = Cause{Cause::Reason::ExtendedLayoutOnMono, {}};
  type.notBlittable = whyNotBlittableOnMono(type, layout);
  type.marshaledAsField = std::move(layout);
}

}  // namespace

void Mono::placeNativeFields(MethodTable& type, std::span<const NativeField> fields) const {
  if (isExtended(type.definition->layout)) {
    copyExtendedLayout(type, traits);
    return;
  }
  NativeLayoutBuilder builder(type, NativeObstacle::Kind::Unknown);
  for (std::size_t i = 0; i < fields.size(); ++i) builder.add(type.ownFields()[i], fields[i]);
  const bool isWhole = quirks_.marshalsWholeInlineArrays && type.definition->inlineArrayLength;
  const std::int64_t repeat = isWhole ? type.managed->repeat : 1;
  const Bytes elements = isWhole ? builder.ownFields().front().size * repeat : 0;
  // pin:MonoInlineArrayLimits
  if (isWhole && (elements == 0 || elements > kLargestMonoValue)) {
    builder.meet(NativeObstacle::Kind::Unknown, {Cause::Reason::InlineArrayLimitOnMono, {}},
                 type.ownFields().front().decl);
  }
  const Bytes baseSize = builder.baseLayout() != nullptr ? builder.baseLayout()->size : 0;
  Layout layout = builder.finish(placeNativelyOnMono(type, builder.ownFields(), baseSize, repeat, quirks_));
  layout.repeat = repeat;
  if (repeat > 1) layout.tail = layout.size - elements;
  if (quirks_.hasOwnBlittability) type.notBlittable = whyNotBlittableOnMono(type, layout);

  if (type.hasLayout() && !type.obstacle && isNotMeasuredByItsFields(*type.type)) {
    type.marshaledUnknown = Cause{Cause::Reason::FieldsIgnoredByMono, {}};
    type.marshaledAsField = std::move(layout);
    return;
  }
  publishNativeLayout(type, std::move(layout));
  // Marshal.SizeOf gives 1 for an empty type, which still takes no room as a base or as an element.
  // Source: mono_marshal_type_size in marshal.c. pin:MonoEmptyStruct
  if (type.marshaled && type.marshaled->size == 0) {
    type.marshaledAsField = type.marshaled;
    type.marshaled->size = 1;
  }
}

}  // namespace clrlayout::engine
