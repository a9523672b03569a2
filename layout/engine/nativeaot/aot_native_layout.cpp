// Puts NativeAOT's native layout of a type together. The compiler makes up a struct with the same StructLayout and the
// native type of each field, and lays that out. It takes only the fields that the type itself declares:
//
//     [Sequential] class Base { long a; }
//     [Sequential] class Derived : Base { int b; }     b@0, 4 bytes, where CoreCLR has a@0 b@8, 16 bytes
//
// A blittable struct is passed as it is. A class is always copied, even a blittable one.
//
// Source: NativeStructType.cs, and IsStructMarshallingRequired in MarshalHelpers.Aot.cs. pin:AotInheritedFields

#include <algorithm>

#include "layout/engine/marshaling/native_layout_builder.h"
#include "layout/engine/nativeaot/native_aot.h"

namespace clrlayout::engine {

void NativeAot::placeNativeFields(MethodTable& type, std::span<const NativeField> fields) const {
  if (!type.hasLayout()) {
    type.notMarshalable = Cause{Cause::Reason::AutoLayout, {}};
    return;
  }
  NativeLayoutBuilder builder(type, NativeObstacle::Kind::Throws, InheritedFields::LeftOut);
  for (std::size_t i = 0; i < fields.size(); ++i) {
    NativeField field = fields[i];
    // Converting a type converts those that it inlines, so a bad field spoils it at any depth. pin:AotNestedBadField
    if (field.has(NativeObstacle::Kind::BadField)) field.obstacle->kind = NativeObstacle::Kind::Throws;
    builder.add(type.ownFields()[i], field);
  }

  const TypeDefinition& definition = *type.definition;
  CStyleRequest request{.kind = definition.layout};
  if (definition.layout == LayoutKind::Sequential || definition.layout == LayoutKind::Explicit) {
    request.pack = definition.pack;
    request.declaredSize = definition.size;
  }
  CStyleExtent extent = placeCStyle(builder.ownFields(), request);
  // The made-up struct of an inline array has as many fields as fit in its managed size. With a Size, that is more than
  // it has elements. pin:AotInlineArrays
  const std::int64_t repeat = definition.inlineArrayLength ? type.managed->size / type.ownFields().front().size : 1;
  if (repeat > 1) {
    const Bytes element = builder.ownFields().front().size;
    const Bytes end = (repeat - 1) * roundUp(element, extent.alignment) + element;
    extent.size = cStyleRounding(request, extent.alignment).sizeFor(end);
  }
  extent.size = std::max<Bytes>(extent.size, 1);

  const bool isPassedAsItIs = type.isValueType() && type.isBlittable();
  if (isPassedAsItIs) extent = {type.managed->size, type.managed->alignment};
  // The compiler has no limit but that of its 32-bit numbers. pin:AotLimits
  Layout layout = builder.finish(extent, INT32_MAX);
  layout.repeat = isPassedAsItIs ? type.managed->repeat : repeat;
  publishNativeLayout(type, std::move(layout));
}

}  // namespace clrlayout::engine
