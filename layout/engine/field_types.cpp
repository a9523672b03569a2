#include "layout/engine/field_types.h"

#include <algorithm>
#include <utility>

#include "layout/engine/subject.h"
#include "layout/model/type_table.h"

namespace clrlayout::engine {

std::optional<FieldCategory> categoryOf(const TypeRef& type) {
  using enum FieldCategory;
  switch (type.kind) {
    case TypeRef::Kind::Primitive: return type.is(Primitive::Object) || type.is(Primitive::String) ? Reference : Scalar;
    case TypeRef::Kind::Named:
      if (type.decl->kind == TypeKind::Enum) return Scalar;
      return type.decl->kind == TypeKind::Struct ? Struct : Reference;
    case TypeRef::Kind::Pointer:
    case TypeRef::Kind::FunctionPointer: return Scalar;
    case TypeRef::Kind::ByRef: return ByRef;
    case TypeRef::Kind::Array: return Reference;
    default: return type.isKnownReference ? std::optional(Reference) : std::nullopt;
  }
}

const TypeRef& withoutEnum(const TypeRef& type) {
  const TypeRef* result = &type;
  if (type.kind == TypeRef::Kind::Named && type.decl->kind == TypeKind::Enum) {
    const std::vector<FieldDecl>& fields = type.decl->definition().fields;
    if (!fields.empty()) result = fields.front().type;
  }
  return *result;
}

Bytes sizeOfSimple(const TypeRef& type, const Rules& rules) {
  const Bytes size = fixedBufferElementSize(type);
  return size != 0 ? size : rules.pointerSize;
}

bool isInteger(const TypeRef& type) {
  return type.kind == TypeRef::Kind::Primitive && type.primitive >= Primitive::SByte &&
         type.primitive <= Primitive::ULong;
}

bool isProcessorVector(const TypeRef& type) {
  // .NET Framework has it in a package, and knows that assembly by name.
  return isStruct(type) && type.decl->fullName == "System.Numerics.Vector`1" &&
         (type.decl->assembly->isFramework || type.decl->assembly->name == "System.Numerics.Vectors");
}

Bytes forcedAlignment(const TypeRef& type, const Rules& rules) {
  constexpr auto kAligned = std::to_array<std::pair<std::string_view, Bytes>>({
      {"System.Int128", 16},
      {"System.UInt128", 16},
      {"System.Numerics.Decimal128", 16},
      {"System.Runtime.Intrinsics.Vector64`1", 8},
      {"System.Runtime.Intrinsics.Vector128`1", 16},
      {"System.Runtime.Intrinsics.Vector256`1", 32},
      {"System.Runtime.Intrinsics.Vector512`1", 64},
  });
  for (const auto& [name, alignment] : kAligned) {
    if (isFramework(type, name)) return std::min(alignment, rules.largestVectorAlignment);
  }
  return 0;
}

bool isHardwareVector(const TypeRef& type) {
  return !type.arguments.empty() && forcedAlignment(type, Rules{}) > 0;
}

Bytes charSizeOf(CharSet charSet, const Rules& rules) {
  if (charSet == CharSet::Auto) return rules.autoCharSize;
  return charSet == CharSet::Unicode ? 2 : 1;
}

}  // namespace clrlayout::engine
