#include "layout/engine/field_types.h"

#include <array>
#include <utility>

#include "layout/support/limits.h"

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

const TypeRef& withoutIndirections(const TypeRef& type) {
  const TypeRef* inner = &type;
  while (inner->kind == TypeRef::Kind::Array || inner->kind == TypeRef::Kind::Pointer ||
         inner->kind == TypeRef::Kind::ByRef) {
    inner = &inner->element();
  }
  return *inner;
}

bool isInteger(const TypeRef& type) {
  return type.kind == TypeRef::Kind::Primitive && groupOf(type.primitive) == PrimitiveGroup::Integer;
}

bool isProcessorVector(const TypeRef& type) {
  // .NET Framework has it in a package, and knows that assembly by name.
  return isStruct(type) && type.decl->fullName == "System.Numerics.Vector`1" &&
         (type.decl->assembly->isFramework || type.decl->assembly->name == "System.Numerics.Vectors");
}

Bytes hardwareAlignmentOf(const TypeRef& type) {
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
    if (isFramework(type, name)) return alignment;
  }
  return 0;
}

bool isHardwareVector(const TypeRef& type) {
  return !type.arguments.empty() && hardwareAlignmentOf(type) > 0;
}

ClassRole roleOf(const TypeRef& type) {
  const TypeRef* level = &type;
  // The limit ends the walk if the bases form a cycle.
  for (int depth = 0; depth <= limits::kDependencyDepth; ++depth) {
    if (level == nullptr || level->is(Primitive::Object)) return ClassRole::Ordinary;
    if (level->kind != TypeRef::Kind::Named) break;
    if (level->decl->kind == TypeKind::Interface) return ClassRole::Interface;
    if (level->decl->kind == TypeKind::Delegate || isFramework(*level, "System.Delegate")) return ClassRole::Delegate;
    if (isFramework(*level, "System.Runtime.InteropServices.SafeHandle")) return ClassRole::SafeHandle;
    if (isFramework(*level, "System.Runtime.InteropServices.CriticalHandle")) return ClassRole::CriticalHandle;
    level = level->decl->definition().base;
  }
  return ClassRole::Unknown;
}

}  // namespace clrlayout::engine
