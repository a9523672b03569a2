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
    fail(subject, Failure::InvalidPack, nullptr, pack);
  }
  if (definition.size < 0 || definition.size > INT32_MAX) {
    fail(subject, Failure::InvalidSize, nullptr, definition.size, INT32_MAX);
  }
  if (definition.layout == LayoutKind::Explicit && subject.decl().isGeneric()) {
    fail(subject, Failure::ExplicitGeneric);
  }
  if (definition.layout != LayoutKind::CStruct && definition.layout != LayoutKind::CUnion) return;
  if (!rules.hasExtendedLayout) fail(subject, Failure::ExtendedLayoutUnsupported);
  if (subject.shape != Shape::Struct || subject.decl().isRefStruct) {
    fail(subject, Failure::ExtendedLayoutMisplaced);
  }
  if (definition.fields.empty()) fail(subject, Failure::ExtendedLayoutEmpty);
}

void checkInlineArray(Subject& subject, const Rules& rules) {
  const TypeDefinition& definition = *subject.definition;
  const std::int64_t length = *definition.inlineArrayLength;
  if (!rules.hasInlineArrays) fail(subject, Failure::InlineArrayUnsupported);
  if (subject.shape != Shape::Struct) fail(subject, Failure::InlineArrayMisplaced);
  if (length < 1 || length > INT32_MAX) {
    fail(subject, Failure::InlineArrayLength, nullptr, length, INT32_MAX);
  }
  if (definition.fields.size() != 1) fail(subject, Failure::InlineArrayFieldCount);
  if (definition.layout != LayoutKind::Auto && definition.layout != LayoutKind::Sequential) {
    fail(subject, Failure::InlineArrayLayout, nullptr, nameOf(definition.layout));
  }
  if (definition.size != 0 && rules.refusesSizedInlineArrays) {
    fail(subject, Failure::InlineArraySize);
  }
}

/// What is wrong with a field, as words that follow its name.
std::optional<Failure> faultOf(const FieldLayout& field, const Subject& owner, const Rules& rules) {
  const std::optional<Bytes>& offset = field.decl->offset;
  if (owner.definition->layout == LayoutKind::Explicit) {
    if (!offset) return Failure::MissingFieldOffset;
    if (*offset < 0 || *offset > INT32_MAX) return Failure::InvalidFieldOffset;
  } else if (const SourceFile* file = field.decl->location.file; offset && file != nullptr && !file->text.empty()) {
    // Only the compiler minds: the runtime ignores such an offset in an assembly.
    return Failure::StrayFieldOffset;
  }
  if (field.type->is(Primitive::Void)) return Failure::VoidField;
  if (field.category == FieldCategory::ByRef && !rules.hasRefFields) return Failure::RefFieldUnsupported;
  const bool isOnStackOnly =
      field.category == FieldCategory::ByRef || (isStruct(*field.type) && field.type->decl->isRefStruct);
  if (isOnStackOnly && !owner.decl().isRefStruct) return Failure::StackOnlyField;
  return {};
}

void checkEnum(Subject& subject) {
  const std::span<const FieldLayout> fields = subject.ownFields();
  if (fields.size() != 1 || fields.front().type->kind != TypeRef::Kind::Primitive ||
      fields.front().category != FieldCategory::Scalar) {
    fail(subject, Failure::InvalidEnum);
  }
}

void checkStaticInstantiations(Subject& subject) {
  const auto isOwnParameter = [number = 0](const TypeRef* argument) mutable {
    return argument->kind == TypeRef::Kind::Parameter && argument->number == number++;
  };
  for (const FieldDecl& field : subject.definition->staticFields) {
    if (field.type->decl != &subject.decl() || std::ranges::all_of(field.type->arguments, isOwnParameter)) continue;
    fail(subject, Failure::StaticOfOtherInstantiation, &field, describeField(field));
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
      fail(subject, Failure::InvalidBase, nullptr, shortName(base));
    }
  }
  for (const FieldLayout& field : subject.ownFields()) {
    if (const std::optional<Failure> fault = faultOf(field, subject, rules)) {
      fail(subject, *fault, field.decl, describeField(*field.decl));
      return;
    }
  }
}

}  // namespace clrlayout::engine
