#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "layout/model/layouts/type_layout.h"

/// Classifies the types of fields in ways that hold on every platform.
namespace clrlayout::engine {

/// Tells how a field of this type is stored. Gives nothing for an unresolved name or a type parameter.
std::optional<FieldCategory> categoryOf(const TypeRef& type);

/// Gives an enum's underlying type, and any other type unchanged.
const TypeRef& withoutEnum(const TypeRef& type);

/// Follows arrays, pointers and refs to the type at their end, such as S for `S*[]`.
const TypeRef& withoutIndirections(const TypeRef& type);

/// Tells whether this is one of the eight integer types of a fixed width.
bool isInteger(const TypeRef& type);

inline bool isFloat(const TypeRef& type) {
  return type.is(Primitive::Float) || type.is(Primitive::Double);
}

/// Tells whether this is the framework's type of that name, and not a user's type that has the same name.
inline bool isFramework(const TypeRef& type, std::string_view fullName) {
  return type.kind == TypeRef::Kind::Named && type.decl->isFrameworkType(fullName);
}

inline bool isStruct(const TypeRef& type) {
  return type.kind == TypeRef::Kind::Named && type.decl->kind == TypeKind::Struct;
}

/// Tells whether this is `Vector<T>`, whose size the runtime takes from the processor.
bool isProcessorVector(const TypeRef& type);

/// Tells whether this is `Vector64<T>`, `Vector128<T>`, `Vector256<T>` or `Vector512<T>`.
bool isHardwareVector(const TypeRef& type);

/// Gives the alignment that hardware wants for `Vector128<T>`, Int128 and their kin, and 0 for any other type.
Bytes hardwareAlignmentOf(const TypeRef& type);

/// What a marshaler takes a class for. It is Unknown if a base class is not in the inputs.
enum class ClassRole : std::uint8_t { Ordinary, Interface, Delegate, SafeHandle, CriticalHandle, Unknown };

/// Finds the role from the type's kind and its base classes.
ClassRole roleOf(const TypeRef& type);

}  // namespace clrlayout::engine
