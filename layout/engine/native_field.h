#pragma once

#include <optional>

#include "layout/engine/subjects.h"

namespace clrlayout::engine {

/// What the marshaler makes of one field, before any nested type is laid out.
struct NativeField {
  /// Of one element, where `inlined` is null.
  Bytes size = 1;
  Bytes alignment = 1;
  NativeForm form = NativeForm::Integer;
  std::int64_t count = 1;
  /// The type whose native layout each element has.
  Subject* inlined = nullptr;
  /// `reason` follows the field's name.
  std::optional<NativeObstacle::Kind> obstacle;
  std::string_view reason;
};

inline NativeField nativeInteger(Bytes size) {
  return {.size = size, .alignment = size};
}

inline NativeField nativePointer(const Rules& rules) {
  return {.size = rules.pointerSize, .alignment = rules.pointerSize, .form = NativeForm::Pointer};
}

inline NativeField nativeStruct(Subject& type) {
  return {.form = NativeForm::Struct, .inlined = &type};
}

inline NativeField badField(std::string_view reason) {
  return {.obstacle = NativeObstacle::Kind::BadField, .reason = reason};
}

inline NativeField unknownField(std::string_view reason) {
  return {.obstacle = NativeObstacle::Kind::Unknown, .reason = reason};
}

inline NativeField repeated(NativeField element, std::int64_t count) {
  element.count = count;
  return element;
}

/// A number or a pointer as it is in managed memory. `type` is not an enum.
NativeField nativeCopyOf(const TypeRef& type, const Rules& rules);

/// CoreCLR's rule for a number, bool, char or pointer. `type` is not an enum.
NativeField marshalScalar(const TypeRef& type, const std::optional<MarshalAs>& as, CharSet charSet, const Rules& rules);

/// What the marshaler takes a class for, by its bases.
enum class ClassRole : std::uint8_t { Ordinary, Interface, Delegate, SafeHandle, CriticalHandle, Unknown };

ClassRole roleOf(const TypeRef& type);

/// `field` is one of `owner`'s own.
NativeField marshalField(const FieldLayout& field, const Subject& owner, Subjects& subjects);
NativeField marshalFieldOnMono(const FieldLayout& field, const Subject& owner, Subjects& subjects);

}  // namespace clrlayout::engine
