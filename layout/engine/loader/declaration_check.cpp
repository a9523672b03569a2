// Refuses the declarations that are wrong in themselves. The C# compiler refuses most of them too, so they come from
// JSON, from other compilers, or from source that has not been compiled yet, and no case can pin them.
//
// Source: HasLayoutMetadata, CreateTypeHandleForTypeDefThrowing and InitializeFieldDescs in CoreCLR's
// methodtablebuilder.cpp, and ReadOffsetsForExplicitLayout in its classlayoutinfo.cpp.

#include <algorithm>
#include <bit>

#include "layout/engine/field_types.h"
#include "layout/engine/loader/stages.h"
#include "layout/model/type_name.h"

namespace clrlayout::engine {
namespace {

void checkLayoutAttribute(MethodTable& type, const RuntimeTraits& traits) {
  constexpr Bytes kLargestPack = 128;
  const TypeDefinition& definition = *type.definition;
  const Bytes pack = definition.pack;
  if (pack < 0 || pack > kLargestPack || (pack != 0 && !std::has_single_bit(static_cast<std::uint64_t>(pack)))) {
    fail(type, Failure::InvalidPack, nullptr, pack);
  }
  if (definition.size < 0 || definition.size > INT32_MAX) {
    fail(type, Failure::InvalidSize, nullptr, definition.size, INT32_MAX);
  }
  // The compiler accepts this. Source: GatherGenericsInfo in methodtablebuilder.cpp. pin:GenericDefinitions
  const bool hasFields = !definition.fields.empty() || !definition.staticFields.empty();
  if (definition.layout == LayoutKind::Explicit && type.decl().isGeneric() &&
      (hasFields || traits.refusesFieldlessExplicitGenerics)) {
    fail(type, Failure::ExplicitGeneric);
  }
  if (definition.layout != LayoutKind::CStruct && definition.layout != LayoutKind::CUnion) return;
  if (!traits.hasExtendedLayout) fail(type, Failure::ExtendedLayoutUnsupported);
  if (type.shape != Shape::Struct || type.decl().isRefStruct) {
    fail(type, Failure::ExtendedLayoutMisplaced);
  }
  if (definition.fields.empty() && !(hasFields && traits.countsStaticsOfExtendedLayouts)) {
    fail(type, Failure::ExtendedLayoutEmpty);
  }
}

void checkInlineArray(MethodTable& type, const RuntimeTraits& traits) {
  const TypeDefinition& definition = *type.definition;
  const std::int64_t length = *definition.inlineArrayLength;
  if (!traits.hasInlineArrays) fail(type, Failure::InlineArrayUnsupported);
  if (type.shape != Shape::Struct) fail(type, Failure::InlineArrayMisplaced);
  if (length < 1 || length > INT32_MAX) {
    fail(type, Failure::InlineArrayLength, nullptr, length, INT32_MAX);
  }
  if (definition.fields.size() != 1) fail(type, Failure::InlineArrayFieldCount);
  if (definition.layout != LayoutKind::Auto && definition.layout != LayoutKind::Sequential) {
    fail(type, Failure::InlineArrayLayout, nullptr, nameOf(definition.layout));
  }
  // pin:InlineArrayWithSize
  if (definition.size != 0 && traits.refusesSizedInlineArrays) {
    fail(type, Failure::InlineArraySize);
  }
}

std::optional<Failure> faultOf(const FieldLayout& field, const MethodTable& owner, const RuntimeTraits& traits) {
  const std::optional<Bytes>& offset = field.decl->offset;
  if (owner.definition->layout == LayoutKind::Explicit) {
    if (!offset) return Failure::MissingFieldOffset;
    if (*offset < 0 || *offset > INT32_MAX) return Failure::InvalidFieldOffset;
  } else if (const SourceFile* file = field.decl->location.file; offset && file != nullptr && !file->text.empty()) {
    // Only the compiler minds: the runtime ignores such an offset in an assembly.
    return Failure::StrayFieldOffset;
  }
  if (field.type->is(Primitive::Void)) return Failure::VoidField;
  if (field.category == FieldCategory::ByRef && !traits.hasRefFields) return Failure::RefFieldUnsupported;
  const bool isOnStackOnly =
      field.category == FieldCategory::ByRef || (isStruct(*field.type) && field.type->decl->isRefStruct);
  if (isOnStackOnly && !owner.decl().isRefStruct) return Failure::StackOnlyField;
  return {};
}

void checkEnum(MethodTable& type) {
  const std::span<const FieldLayout> fields = type.ownFields();
  if (fields.size() != 1 || fields.front().type->kind != TypeRef::Kind::Primitive ||
      fields.front().category != FieldCategory::Scalar) {
    fail(type, Failure::InvalidEnum);
  }
}

/// Before .NET 10, `struct S<T> { static S<int> s; }` needs S<int> while S is still being loaded. That is known by
/// measurement alone. pin:StaticCycle
void checkStaticInstantiations(MethodTable& type) {
  const auto isOwnInstantiation = [](const TypeRef& ref) {
    int number = 0;
    return std::ranges::all_of(ref.arguments, [&](const TypeRef* argument) {
      return argument->kind == TypeRef::Kind::Parameter && argument->number == number++;
    });
  };
  for (const FieldDecl& field : type.definition->staticFields) {
    if (field.type->decl != &type.decl() || isOwnInstantiation(*field.type)) continue;
    fail(type, Failure::StaticOfOtherInstantiation, &field, describeField(field));
  }
}

}  // namespace

void checkDeclaration(MethodTable& type, const RuntimeTraits& traits) {
  checkLayoutAttribute(type, traits);
  if (type.definition->inlineArrayLength) checkInlineArray(type, traits);
  if (type.shape == Shape::Enum) checkEnum(type);
  if (type.shape == Shape::Struct && traits.loadsStaticsEarly) checkStaticInstantiations(type);
  if (type.base != nullptr) {
    const TypeRef& base = *type.base->type;
    if (base.kind != TypeRef::Kind::Named || base.decl->kind != TypeKind::Class) {
      fail(type, Failure::InvalidBase, nullptr, shortName(base));
    }
  }
  for (const FieldLayout& field : type.ownFields()) {
    if (const std::optional<Failure> fault = faultOf(field, type, traits)) {
      fail(type, *fault, field.decl, describeField(*field.decl));
      return;
    }
  }
}

}  // namespace clrlayout::engine
