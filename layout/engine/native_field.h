#pragma once

#include <optional>
#include <utility>

#include "layout/engine/subjects.h"

namespace clrlayout::engine {

/// What the marshaler makes of one field, before any nested type is laid out.
struct NativeField {
  /// Of one element, where `inlined` is null.
  Bytes size = 1;
  Bytes alignment = 1;
  NativeForm form = NativeForm::Integer;
  std::int64_t count = 1;
  std::optional<UnmanagedType> marshaledAs;
  std::optional<UnmanagedType> elementMarshaledAs;
  /// The type whose native layout each element has.
  Subject* inlined = nullptr;
  /// `reason` follows the field's name.
  std::optional<NativeObstacle::Kind> obstacle;
  Cause::Reason reason = Cause::Reason::UnfitMarshalAs;
};

inline NativeField nativeInteger(Bytes size, UnmanagedType as) {
  return {.size = size, .alignment = size, .marshaledAs = as};
}

inline NativeField nativeChar(Bytes size) {
  return nativeInteger(size, size == 1 ? UnmanagedType::U1 : UnmanagedType::U2);
}

inline NativeField nativePointer(const Rules& rules, UnmanagedType as) {
  return {.size = rules.pointerSize, .alignment = rules.pointerSize, .form = NativeForm::Pointer, .marshaledAs = as};
}

inline NativeField nativeStruct(Subject& type) {
  return {.form = NativeForm::Struct, .marshaledAs = UnmanagedType::Struct, .inlined = &type};
}

inline NativeField badField(Cause::Reason reason) {
  return {.obstacle = NativeObstacle::Kind::BadField, .reason = reason};
}

inline NativeField unknownField(Cause::Reason reason) {
  return {.obstacle = NativeObstacle::Kind::Unknown, .reason = reason};
}

inline NativeField repeated(NativeField element, std::int64_t count, UnmanagedType as) {
  element.count = count;
  if (element.marshaledAs) element.elementMarshaledAs = std::exchange(element.marshaledAs, as);
  return element;
}

/// A pointer to text. `stated` is the field's MarshalAs, and `charSize` follows from its type's CharSet.
NativeField nativeString(std::optional<UnmanagedType> stated, Bytes charSize, const Rules& rules);

/// A number or a pointer as it is in managed memory. `type` is not an enum.
NativeField nativeCopyOf(const TypeRef& type, const Rules& rules);

/// CoreCLR's rule for a number, bool, char or pointer. `type` is not an enum.
NativeField marshalScalar(const TypeRef& type, const std::optional<MarshalAs>& as, CharSet charSet, const Rules& rules);

/// `field` is one of `owner`'s own.
NativeField marshalField(const FieldLayout& field, const Subject& owner, Subjects& subjects);
NativeField marshalFieldOnMono(const FieldLayout& field, const Subject& owner, Subjects& subjects);

}  // namespace clrlayout::engine
