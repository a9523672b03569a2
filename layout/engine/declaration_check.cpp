#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "layout/engine/field_types.h"
#include "layout/engine/stages.h"
#include "layout/model/type_name.h"

namespace clrlayout::engine {
namespace {

void checkLayoutAttribute(Subject& subject, const Rules& rules) {
  constexpr Bytes kLargestPack = 128;
  const TypeDefinition& definition = *subject.definition;
  const Bytes pack = definition.pack;
  if (pack < 0 || pack > kLargestPack || (pack != 0 && !std::has_single_bit(static_cast<std::uint64_t>(pack)))) {
    refuse(subject, fmt::format("Pack is {}, and must be 0, 1, 2, 4, 8, 16, 32, 64 or 128", pack));
  }
  if (definition.size < 0 || definition.size > INT32_MAX) {
    refuse(subject, fmt::format("Size is {}, and must be from 0 to {}", definition.size, INT32_MAX));
  }
  if (definition.layout == LayoutKind::Explicit && subject.decl().isGeneric()) {
    refuse(subject, "a type that is generic, or nested in a generic type, cannot have explicit layout");
  }
  if (definition.layout != LayoutKind::CStruct && definition.layout != LayoutKind::CUnion) return;
  if (!rules.hasExtendedLayout) refuse(subject, "[ExtendedLayout] needs .NET 11 or later");
  if (subject.shape != Shape::Struct || subject.decl().isRefStruct) {
    refuse(subject, "only a struct that is not a ref struct can have [ExtendedLayout]");
  }
  if (definition.fields.empty()) refuse(subject, "a struct with [ExtendedLayout] must have a field");
}

void checkInlineArray(Subject& subject, const Rules& rules) {
  const TypeDefinition& definition = *subject.definition;
  const std::int64_t length = *definition.inlineArrayLength;
  if (!rules.hasInlineArrays) refuse(subject, "[InlineArray] needs .NET 8 or later");
  if (subject.shape != Shape::Struct) refuse(subject, "only a struct can be an inline array");
  if (length < 1 || length > INT32_MAX) {
    refuse(subject, fmt::format("the length of the inline array is {}, and must be from 1 to {}", length, INT32_MAX));
  }
  if (definition.fields.size() != 1) refuse(subject, "an inline array must have exactly one instance field");
  if (definition.layout != LayoutKind::Auto && definition.layout != LayoutKind::Sequential) {
    refuse(subject, fmt::format("an inline array cannot have {} layout", nameOf(definition.layout)));
  }
  if (definition.size != 0 && rules.refusesSizedInlineArrays) {
    refuse(subject, "an inline array cannot state a Size from .NET 10 on", nullptr, "remove Size");
  }
}

/// What is wrong with a field, as words that follow its name.
std::string_view faultOf(const FieldLayout& field, const Subject& owner, const Rules& rules) {
  const std::optional<Bytes>& offset = field.decl->offset;
  if (owner.definition->layout == LayoutKind::Explicit) {
    if (!offset) return "has no FieldOffset, which every field of an Explicit type needs";
    if (*offset < 0 || *offset > INT32_MAX) return "has a FieldOffset that is negative or over 2147483647";
  } else if (const SourceFile* file = field.decl->location.file; offset && file != nullptr && !file->text.empty()) {
    // Only the compiler minds: the runtime ignores such an offset in an assembly.
    return "has a FieldOffset, which only the fields of an Explicit type may have";
  }
  if (field.type->is(Primitive::Void)) return "is void";
  if (field.category == FieldCategory::ByRef && !rules.hasRefFields)
    return "is a ref field, which needs .NET 7 or later";
  const bool isOnStackOnly =
      field.category == FieldCategory::ByRef || (isStruct(*field.type) && field.type->decl->isRefStruct);
  if (isOnStackOnly && !owner.decl().isRefStruct) return "is a ref or a ref struct, which only a ref struct may hold";
  return {};
}

void checkEnum(Subject& subject) {
  const std::span<const FieldLayout> fields = subject.ownFields();
  if (fields.size() != 1 || fields.front().type->kind != TypeRef::Kind::Primitive ||
      fields.front().category != FieldCategory::Scalar) {
    refuse(subject, "the underlying type of an enum must be an integer type");
  }
}

void checkStaticInstantiations(Subject& subject) {
  const auto isOwnParameter = [number = 0](const TypeRef* argument) mutable {
    return argument->kind == TypeRef::Kind::Parameter && argument->number == number++;
  };
  for (const FieldDecl& field : subject.definition->staticFields) {
    if (field.type->decl != &subject.decl() || std::ranges::all_of(field.type->arguments, isOwnParameter)) continue;
    refuse(subject,
           fmt::format("static {} is another instantiation of the struct, which needs .NET 10", describeField(field)),
           &field);
  }
}

}  // namespace

void checkDeclaration(Subject& subject, const Rules& rules) {
  checkLayoutAttribute(subject, rules);
  if (subject.definition->inlineArrayLength) checkInlineArray(subject, rules);
  if (subject.shape == Shape::Enum) checkEnum(subject);
  if (subject.shape == Shape::Struct && rules.loadsStaticsEarly) checkStaticInstantiations(subject);
  if (subject.base != nullptr) {
    const TypeRef& base = *subject.base->type;
    if (base.kind != TypeRef::Kind::Named || base.decl->kind != TypeKind::Class) {
      refuse(subject, fmt::format("{} cannot be a base class", shortName(base)));
    }
  }
  for (const FieldLayout& field : subject.ownFields()) {
    if (const std::string_view fault = faultOf(field, subject, rules); !fault.empty()) {
      refuse(subject, fmt::format("{} {}", describeField(*field.decl), fault), field.decl);
      return;
    }
  }
}

}  // namespace clrlayout::engine
