// Which types the Mono of .NET passes to native code as they are. Its fields decide that when a type is loaded. Later
// the marshaler takes it back from any type that it gives another size:
//
//     [Sequential, CharSet = Unicode] struct { char c; }     not blittable, although c keeps its 2 bytes
//     struct { [MarshalAs(I8)] int n; }                      blittable, since a number ignores its MarshalAs
//     [Sequential, Pack = 8] struct { int n; }               not blittable: it takes 8 bytes, and 4 when marshaled
//
// Source: mono_class_layout_fields in class-init.c, and the end of mono_marshal_load_type_info in marshal.c.
// pin:MonoBlittable

#include "layout/engine/mono/mono_blittable.h"

#include "layout/engine/field_types.h"

namespace clrlayout::engine {
namespace {

std::optional<Cause> whyFieldIsConvertedOnMono(const FieldLayout& field) {
  using enum Cause::Reason;
  const auto because = [&](Cause::Reason reason) { return Cause{reason, {field.decl}}; };
  switch (field.category) {
    case FieldCategory::Reference: return because(Reference);
    case FieldCategory::ByRef: return because(RefField);
    case FieldCategory::Scalar:
      if (withoutEnum(*field.type).is(Primitive::Bool)) return because(Bool);
      return withoutEnum(*field.type).is(Primitive::Char) ? std::optional(because(CharOnMono)) : std::nullopt;
    case FieldCategory::Struct: break;
  }
  const std::optional<Cause>& inner = field.nested->notBlittable;
  if (!inner) return std::nullopt;
  if (isFramework(*field.type, "System.Nullable`1")) return because(Nullable);
  if (inner->reason == AutoLayout) return because(AutoStruct);
  if (inner->reason == OtherSizeOnMono) return because(OtherMarshaledSize);
  // The struct behind a fixed buffer is the compiler's, so the path stops at the buffer.
  return field.type->decl->fixedBufferLength > 0 ? because(inner->reason) : through(*field.decl, *inner);
}

}  // namespace

std::optional<Cause> whyNotBlittableOnMono(const MethodTable& type, const Layout& native) {
  using enum Cause::Reason;
  const TypeDefinition& definition = *type.definition;
  if (type.shape == Shape::Enum) return std::nullopt;
  const bool isEmptyStruct = type.isValueType() && definition.fields.empty() && definition.staticFields.empty();
  if (!type.hasLayout() && !isEmptyStruct) return Cause{AutoLayout, {}};
  if (type.base != nullptr && type.base->notBlittable) return type.base->notBlittable;
  // A field that is converted explains more than a size does, so it is looked for first.
  std::optional<Cause> bySize;
  for (const FieldLayout& field : type.ownFields()) {
    std::optional<Cause> cause = whyFieldIsConvertedOnMono(field);
    if (cause && cause->reason != InlineArrayOnMono && cause->reason != OtherMarshaledSize) return cause;
    if (!bySize) bySize = std::move(cause);
  }
  if (bySize || native.size == type.managed->size) return bySize;
  if (definition.inlineArrayLength && native.repeat != type.managed->repeat) {
    return Cause{InlineArrayOnMono, {type.ownFields().front().decl}};
  }
  return Cause{OtherSizeOnMono, {}};
}

}  // namespace clrlayout::engine
