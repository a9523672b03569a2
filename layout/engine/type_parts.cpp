// What a type is made of: its base and its fields, with the type arguments put in.

#include <fmt/core.h>

#include <algorithm>

#include "layout/engine/field_types.h"
#include "layout/engine/stages.h"
#include "layout/model/module.h"
#include "layout/model/type_name.h"
#include "layout/support/limits.h"

namespace clrlayout::engine {
namespace {

void failUnresolved(Subject& subject, const TypeRef& missing, std::string_view role, SourceLocation location) {
  const bool isParameter = missing.kind == TypeRef::Kind::Parameter;
  LayoutError error =
      errorOf(isParameter ? Failure::OpenTypeParameter : Failure::TypeNotFound, nullptr, role, missing.name);
  error.location = location;
  if (!isParameter) {
    error.fix = missing.hint;
    error.missing = &missing;
  }
  fail(subject, std::move(error));
}

/// A number, a pointer, object, or a name that was not found.
void layOutUnnamed(Subject& subject, const Rules& rules) {
  const TypeRef& type = *subject.type;
  if (type.kind == TypeRef::Kind::Unresolved || type.kind == TypeRef::Kind::Parameter) {
    failUnresolved(subject, type, "the type", {});
  } else if (type.is(Primitive::Void)) {
    fail(subject, Failure::Void);
  } else if (subject.shape == Shape::Struct) {
    const Bytes size = sizeOfSimple(type, rules);
    subject.managed = Layout{.size = size, .alignment = size, .algorithm = LayoutKind::Sequential};
  } else {
    subject.managed = Layout{.alignment = rules.pointerSize};
    subject.notBlittable = Cause{Cause::Reason::ReferenceType, {}};
  }
}

const TypeRef* baseTypeOf(const Subject& subject, Subjects& subjects) {
  if (subject.decl().kind != TypeKind::Delegate) {
    const TypeRef* base = subject.definition->base;
    return base == nullptr || base->is(Primitive::Object) ? nullptr : subjects.typeIn(subject, base);
  }
  Module* module = subject.decl().module;
  Module* framework =
      subject.decl().assembly->isFramework || module->framework() == nullptr ? module : module->framework();
  const TypeDecl* base = framework->findType("System", "MulticastDelegate");
  return base != nullptr ? subjects.types.named(*base) : subjects.types.unresolved("System.MulticastDelegate");
}

/// Takes over what a base or a field's type brings along. False if that is an error.
bool absorbPart(Subject& subject, const Subject& part, const FieldDecl* field) {
  const auto role = [&] { return field != nullptr ? describeField(*field) : "its base class"; };
  if (part.managedProgress != Progress::Done) {
    fail(subject, Failure::ContainsItself, field, role(), shortName(*part.type));
    return false;
  }
  if (part.error) {
    fail(subject, errorSpreadFrom(part, role(), field));
    return false;
  }
  subject.depth = std::max(subject.depth, part.depth + 1);
  if (part.shape == Shape::Enum) return true;
  subject.hasReferences |= part.hasReferences;
  subject.dependsOnVectorWidth |= part.dependsOnVectorWidth;
  subject.needsEightByteAlignment |= part.needsEightByteAlignment;
  subject.isOrHoldsAutoStruct |= part.isOrHoldsAutoStruct;
  subject.dependsOnOtherAssembly |=
      part.dependsOnOtherAssembly || !part.decl().assembly->isOneUnitWith(*subject.decl().assembly);
  return true;
}

}  // namespace

std::vector<Subject*> gatherParts(Subject& subject, Subjects& subjects) {
  std::vector<Subject*> parts;
  if (subject.error) return parts;
  if (subject.type->kind != TypeRef::Kind::Named) {
    layOutUnnamed(subject, subjects.rules);
    return parts;
  }
  const TypeDefinition& definition = subjects.definitionOf(subject.decl());
  subject.definition = &definition;
  if (const auto& problem = definition.problem) {
    fail(subject, {.reason = Failure::UnreadableDefinition,
                   .message = problem->message,
                   .location = problem->location,
                   .fix = problem->fix});
    return parts;
  }
  if (const TypeRef* base = baseTypeOf(subject, subjects)) {
    if (base->kind == TypeRef::Kind::Unresolved) {
      failUnresolved(subject, *base, "its base class", {});
      return parts;
    }
    subject.base = parts.emplace_back(&subjects.of(base));
  }

  std::vector<FieldLayout>& fields = subject.managed.emplace().fields;
  fields.reserve(definition.fields.size());
  for (const FieldDecl& decl : definition.fields) {
    const TypeRef* type = subjects.typeIn(subject, decl.type);
    const bool isStandIn = subjects.loadsOpenTypes && type->kind == TypeRef::Kind::Parameter;
    const std::optional<FieldCategory> category = isStandIn ? FieldCategory::Reference : categoryOf(*type);
    if (!category) {
      failUnresolved(subject, *type, describeField(decl), decl.location);
      return {};
    }
    fields.push_back({.decl = &decl, .owner = &subject.decl(), .type = type, .category = *category});
    if (type->kind == TypeRef::Kind::Named && type->decl->isValueType()) {
      fields.back().nested = parts.emplace_back(&subjects.of(type));
    }
  }
  checkDeclaration(subject, subjects.rules);
  if (subject.error) parts.clear();
  return parts;
}

bool measureFields(Subject& subject, const Rules& rules) {
  if (subject.base != nullptr && !absorbPart(subject, *subject.baseSubject(), nullptr)) return false;
  for (FieldLayout& field : subject.ownFields()) {
    if (field.nested != nullptr && !absorbPart(subject, nestedIn(field), field.decl)) return false;
    if (field.category == FieldCategory::Struct) {
      field.size = field.nested->managed->size;
      field.alignment = field.nested->managed->alignment;
      continue;
    }
    field.size = field.nested != nullptr ? field.nested->managed->size : sizeOfSimple(*field.type, rules);
    field.alignment = field.size;
    field.nested = nullptr;
    subject.hasReferences |= field.category == FieldCategory::Reference;
    subject.needsEightByteAlignment |= rules.alignsEightByteFields && field.size == 8;
  }
  if (subject.base != nullptr) {
    const std::vector<FieldLayout>& inherited = subject.base->managed->fields;
    subject.managed->fields.insert(subject.managed->fields.begin(), inherited.begin(), inherited.end());
    subject.inheritedFields = inherited.size();
  }

  constexpr std::size_t kMostFields = 65'535;
  if (subject.depth > limits::kDependencyDepth) {
    fail(subject, Failure::NestedTooDeeply, nullptr, limits::kDependencyDepth);
  } else if (subject.managed->fields.size() > kMostFields && !rules.isMono) {
    fail(subject, Failure::TooManyFields, nullptr, kMostFields);
  }
  return !subject.error;
}

}  // namespace clrlayout::engine
