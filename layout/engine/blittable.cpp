// A type is blittable when native code can use its managed bytes as they are: it is not Auto, and neither its base nor
// any field needs converting.

#include "layout/engine/field_types.h"
#include "layout/engine/native_field.h"
#include "layout/engine/stages.h"

namespace clrlayout::engine {
namespace {

std::optional<Cause> whyStructFieldIsConverted(const FieldLayout& field, const Rules& rules) {
  const auto because = [&](Cause::Reason reason) { return Cause{reason, {field.decl}}; };
  const std::optional<MarshalAs>& as = field.decl->marshalAs;
  if (isFramework(*field.type, "System.Decimal") && !rules.isMono) return because(Cause::Reason::Decimal);
  if (isFramework(*field.type, "System.DateTime")) return because(Cause::Reason::DateTime);
  if (isFramework(*field.type, "System.Nullable`1")) return because(Cause::Reason::Nullable);
  if (as && as->type != UnmanagedType::Struct) return because(Cause::Reason::UnfitMarshalAs);
  if (nestedIn(field).isMarshaledAsWord) return std::nullopt;
  if (!nestedIn(field).hasLayout()) return because(Cause::Reason::AutoStruct);
  const std::optional<Cause>& inner = field.nested->notBlittable;
  if (!inner) return std::nullopt;
  return field.type->decl->fixedBufferLength > 0 ? because(inner->reason) : through(*field.decl, *inner);
}

/// Empty for a scalar that is copied as it is.
std::optional<Cause::Reason> whyScalarIsConverted(const TypeRef& type, const std::optional<MarshalAs>& as,
                                                  CharSet charSet, const Rules& rules) {
  if (type.is(Primitive::Bool)) return Cause::Reason::Bool;
  const NativeField native = marshalScalar(type, as, charSet, rules);
  if (native.obstacle) return native.reason;
  if (type.is(Primitive::Char) && native.size == 1) return Cause::Reason::OneByteChar;
  return std::nullopt;
}

}  // namespace

std::optional<Cause> whyNotBlittable(const Subject& subject, const Rules& rules) {
  if (subject.shape == Shape::Enum) return std::nullopt;
  if (subject.definition == nullptr) {
    const std::optional<Cause::Reason> reason = whyScalarIsConverted(*subject.type, std::nullopt, CharSet::Ansi, rules);
    return !reason ? std::nullopt : std::optional(Cause{Cause::Reason::ConvertedScalar, {}});
  }
  const TypeDefinition& definition = *subject.definition;
  if (definition.layout == LayoutKind::Auto) return Cause{Cause::Reason::AutoLayout, {}};
  if (definition.layout == LayoutKind::CStruct || definition.layout == LayoutKind::CUnion) return std::nullopt;
  if (subject.base != nullptr && subject.base->notBlittable) return subject.base->notBlittable;

  for (const FieldLayout& field : subject.ownFields()) {
    if (field.category == FieldCategory::Reference) return Cause{Cause::Reason::Reference, {field.decl}};
    if (field.category == FieldCategory::ByRef) return Cause{Cause::Reason::RefField, {field.decl}};
    if (field.category == FieldCategory::Struct) {
      if (auto cause = whyStructFieldIsConverted(field, rules)) return cause;
      continue;
    }
    const std::optional<Cause::Reason> reason =
        whyScalarIsConverted(withoutEnum(*field.type), field.decl->marshalAs, definition.charSet, rules);
    if (reason) return Cause{*reason, {field.decl}};
  }
  return std::nullopt;
}

}  // namespace clrlayout::engine
