#pragma once

#include <optional>

#include "layout/engine/loader/method_table.h"
#include "layout/engine/loader/runtime_model.h"

namespace clrlayout::engine {

/// What the marshaler makes of one field, like the runtime's NativeFieldDescriptor. It is either `count` values of a
/// known size, or `count` copies of another type's native layout. The default is a field that cannot be marshaled,
/// which takes one byte.
struct NativeField {
  /// These two describe one element. If `inlined` has a native layout, that takes their place.
  Bytes size = 1;
  Bytes alignment = 1;
  std::int64_t count = 1;
  MethodTable* inlined = nullptr;
  /// What an element takes if the layout of `inlined` is empty.
  Bytes leastInlinedSize = 0;

  /// FieldLayout describes these three.
  NativeForm form = NativeForm::Integer;
  std::optional<UnmanagedType> marshaledAs;
  std::optional<UnmanagedType> elementMarshaledAs;

  /// The path of its cause starts inside the field.
  std::optional<NativeObstacle> obstacle;

  bool has(NativeObstacle::Kind kind) const { return obstacle && obstacle->kind == kind; }
};

inline NativeField nativeInteger(Bytes size, UnmanagedType as) {
  return {.size = size, .alignment = size, .marshaledAs = as};
}

inline NativeField nativeChar(Bytes size) {
  return nativeInteger(size, size == 1 ? UnmanagedType::U1 : UnmanagedType::U2);
}

inline NativeField nativeFloat(Bytes size) {
  const UnmanagedType as = size == 4 ? UnmanagedType::R4 : UnmanagedType::R8;
  return {.size = size, .alignment = size, .form = NativeForm::Float, .marshaledAs = as};
}

inline NativeField nativePointer(const RuntimeTraits& traits, UnmanagedType as) {
  return {.size = traits.pointerSize, .alignment = traits.pointerSize, .form = NativeForm::Pointer, .marshaledAs = as};
}

/// Makes a field that holds the native layout of `type`.
inline NativeField nativeStruct(MethodTable& type) {
  return {.inlined = &type, .form = NativeForm::Struct, .marshaledAs = UnmanagedType::Struct};
}

/// Makes a field that holds a C struct which the marshaler knows by heart, such as VARIANT.
inline NativeField nativeBuiltInStruct(Bytes size, Bytes alignment) {
  return {.size = size, .alignment = alignment, .form = NativeForm::Struct, .marshaledAs = UnmanagedType::Struct};
}

inline NativeField obstructedField(NativeObstacle::Kind kind, Cause::Reason reason) {
  return {.obstacle = NativeObstacle{kind, {reason, {}}}};
}

inline NativeField badField(Cause::Reason reason) {
  return obstructedField(NativeObstacle::Kind::BadField, reason);
}

inline NativeField unknownField(Cause::Reason reason) {
  return obstructedField(NativeObstacle::Kind::Unknown, reason);
}

/// Makes a ByValArray or ByValTStr of `element`.
NativeField inlineArrayOf(NativeField element, const MarshalAs& as);

/// Makes a field that holds a number or a pointer as it is in managed memory. `type` is not an enum.
NativeField nativeCopyOf(const TypeRef& type, const RuntimeTraits& traits);

/// Marshals a number, bool, char or pointer as CoreCLR and .NET Framework do. `type` is not an enum.
NativeField marshalScalar(const TypeRef& type, const std::optional<MarshalAs>& as, CharSet charSet,
                          const RuntimeTraits& traits);

/// Does the same for a field of any scalar type, enums included.
NativeField marshalScalarField(const FieldLayout& field, CharSet charSet, const RuntimeTraits& traits);

/// Tells whether a string may cross as a pointer to this form of text.
bool isTextPointer(UnmanagedType form);

/// Makes a field that points to text in the `stated` form, or else in that of the CharSet.
NativeField nativeText(std::optional<UnmanagedType> stated, CharSet charSet, const RuntimeTraits& traits);

/// A VARIANT has 8 bytes of type tag, and then a union whose largest member is two pointers.
inline NativeField nativeVariant(const RuntimeTraits& traits) {
  return nativeBuiltInStruct(8 + 2 * traits.pointerSize, 8);
}

/// Gives the size of a native char in a type with this CharSet.
Bytes charSizeOf(CharSet charSet, const RuntimeTraits& traits);

}  // namespace clrlayout::engine
