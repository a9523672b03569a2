#pragma once

#include <optional>
#include <string_view>

#include "layout/engine/rules.h"
#include "layout/model/layouts/type_layout.h"

namespace clrlayout::engine {

/// How a field of this type is stored. Absent where the inputs do not tell: an unresolved name, a type parameter.
std::optional<FieldCategory> categoryOf(const TypeRef& type);

/// An enum's underlying type; any other type itself.
const TypeRef& withoutEnum(const TypeRef& type);

/// The size of a field that is not a struct. `type` is not an enum.
Bytes sizeOfSimple(const TypeRef& type, const Rules& rules);

bool isInteger(const TypeRef& type);

inline bool isFloat(const TypeRef& type) {
  return type.is(Primitive::Float) || type.is(Primitive::Double);
}

inline bool isFramework(const TypeRef& type, std::string_view fullName) {
  return type.kind == TypeRef::Kind::Named && type.decl->isFrameworkType(fullName);
}

inline bool isStruct(const TypeRef& type) {
  return type.kind == TypeRef::Kind::Named && type.decl->kind == TypeKind::Struct;
}

/// `Vector<T>`, whose size the runtime takes from the processor.
bool isProcessorVector(const TypeRef& type);

/// What the runtime aligns Vector128, Int128 and their kin to, whatever their fields. 0 for any other type.
Bytes forcedAlignment(const TypeRef& type, const Rules& rules);

/// The size of a char in a type with this CharSet.
Bytes charSizeOf(CharSet charSet, const Rules& rules);

}  // namespace clrlayout::engine
