// A type is blittable if native code can use its managed bytes as they are. It must not be Auto, and neither its base
// nor any of its fields may need converting.
//
//     struct Point { int x, y; }                   blittable
//     struct Flagged { Point at; bool isSet; }     not blittable: a bool has 1 byte, and becomes 4
//     struct Holder { Flagged f; }                 not blittable, with the cause "f.isSet is a bool"
//
// This is decided in stage 1, because older runtimes choose the managed algorithm by it.
//
// Source: IsFieldBlittable in CoreCLR's fieldmarshaler.cpp, and PlaceInstanceFields in its methodtablebuilder.cpp.
// pin:Blittable

#include "layout/engine/marshaling/blittable.h"

#include "layout/engine/field_types.h"
#include "layout/engine/marshaling/native_field.h"

namespace clrlayout::engine {
namespace {

std::optional<Cause> whyStructFieldIsConverted(const FieldLayout& field, const RuntimeTraits& traits) {
  using enum Cause::Reason;
  const auto because = [&](Cause::Reason reason) { return Cause{reason, {field.decl}}; };
  const std::optional<MarshalAs>& as = field.decl->marshalAs;
  if (traits.convertsDecimals && isFramework(*field.type, "System.Decimal")) return because(Decimal);
  // These two would be found below as well, but in terms of private fields that mean nothing to the user.
  if (isFramework(*field.type, "System.DateTime")) return because(DateTime);
  if (isFramework(*field.type, "System.Nullable`1")) return because(Nullable);

  if (as && as->type != UnmanagedType::Struct) return because(UnfitMarshalAs);
  const MethodTable& nested = nestedIn(field);
  if (nested.info.isMarshaledAsWord) return std::nullopt;
  if (!nested.hasLayout()) return because(AutoStruct);
  if (nested.isBlittable()) return std::nullopt;
  // The struct behind a fixed buffer is the compiler's, so the path stops at the buffer.
  const bool isFixedBuffer = nested.decl().fixedBufferLength > 0;
  return isFixedBuffer ? because(nested.notBlittable->reason) : through(*field.decl, *nested.notBlittable);
}

std::optional<Cause::Reason> whyScalarIsConverted(const FieldLayout& field, CharSet charSet,
                                                  const RuntimeTraits& traits) {
  const TypeRef& type = withoutEnum(*field.type);
  // Even a one-byte bool is converted, since the marshaler makes it 0 or 1.
  if (type.is(Primitive::Bool)) return Cause::Reason::Bool;
  const NativeField native = marshalScalarField(field, charSet, traits);
  if (native.obstacle) return native.obstacle->cause.reason;
  if (type.is(Primitive::Char) && native.size == 1) return Cause::Reason::OneByteChar;
  return std::nullopt;
}

}  // namespace

std::optional<Cause> whyNotBlittable(const MethodTable& type, const RuntimeTraits& traits) {
  if (type.shape == Shape::Enum) return std::nullopt;
  const TypeDefinition& definition = *type.definition;
  if (definition.layout == LayoutKind::Auto) return Cause{Cause::Reason::AutoLayout, {}};
  // The runtime declares these blittable whatever they hold. pin:ExtendedLayouts
  const bool isExtended = definition.layout == LayoutKind::CStruct || definition.layout == LayoutKind::CUnion;
  if (isExtended) return std::nullopt;
  if (type.base != nullptr && type.base->notBlittable) return type.base->notBlittable;

  for (const FieldLayout& field : type.ownFields()) {
    switch (field.category) {
      case FieldCategory::Reference: return Cause{Cause::Reason::Reference, {field.decl}};
      case FieldCategory::ByRef: return Cause{Cause::Reason::RefField, {field.decl}};
      case FieldCategory::Struct:
        if (std::optional<Cause> cause = whyStructFieldIsConverted(field, traits)) return cause;
        break;
      case FieldCategory::Scalar:
        if (const auto reason = whyScalarIsConverted(field, definition.charSet, traits)) {
          return Cause{*reason, {field.decl}};
        }
        break;
    }
  }
  return std::nullopt;
}

}  // namespace clrlayout::engine
