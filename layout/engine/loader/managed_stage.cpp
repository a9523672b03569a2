// Stage 1 gives a type its managed layout. A type is made of its base class and of the structs in its fields, so those
// are laid out first. Take
//
//     struct Point { int x, y; }
//     class Shape { Point origin; }
//     class Circle : Shape { Point centre; string name; }
//
// For Circle, `gatherParts` returns Shape and Point, but not string, since a reference is one word whatever it refers
// to. When those two are done, `measureFields` gives `centre` the size and alignment of Point, and copies `origin` from
// Shape to the front of the list. Then the runtime's model chooses the offsets.

#include <algorithm>

#include "layout/engine/field_types.h"
#include "layout/engine/loader/stages.h"
#include "layout/engine/marshaling/blittable.h"
#include "layout/model/module.h"
#include "layout/model/type_name.h"
#include "layout/support/limits.h"

namespace clrlayout::engine {
namespace {

/// Gives the size of a number, a pointer or a reference. `type` is not an enum.
Bytes sizeOfSimple(const TypeRef& type, const RuntimeTraits& traits) {
  const Bytes size = fixedBufferElementSize(type);
  return size != 0 ? size : traits.pointerSize;
}

/// `missing` is a name that was not found, or a type parameter that has no argument.
void failUnresolved(MethodTable& type, const TypeRef& missing, std::string_view role, const FieldDecl* field) {
  if (missing.kind == TypeRef::Kind::Parameter) {
    fail(type, Failure::OpenTypeParameter, field, role, missing.name);
    return;
  }
  LayoutError error = errorOf(Failure::TypeNotFound, field, role, missing.name);
  error.fix = missing.hint;
  error.missing = &missing;
  fail(type, std::move(error));
}

/// Lays out a type that has no declaration: a number, a pointer, `object`, or a name that was not found.
void layOutUndeclared(MethodTable& type, const RuntimeTraits& traits) {
  const TypeRef& ref = *type.type;
  if (ref.kind == TypeRef::Kind::Unresolved || ref.kind == TypeRef::Kind::Parameter) {
    failUnresolved(type, ref, "the type", nullptr);
  } else if (ref.is(Primitive::Void)) {
    fail(type, Failure::Void);
  } else if (type.shape == Shape::Struct) {
    const Bytes size = sizeOfSimple(ref, traits);
    type.managed = Layout{.size = size, .alignment = size, .algorithm = LayoutKind::Sequential};
  } else {
    type.managed = Layout{.alignment = traits.pointerSize};
    type.notBlittable = Cause{Cause::Reason::ReferenceType, {}};
  }
}

/// Gives null where the base is `object`, which has no fields. The base of a delegate is implied.
const TypeRef* baseTypeOf(const MethodTable& type, ClassLoader& loader) {
  if (type.decl().kind != TypeKind::Delegate) {
    const TypeRef* base = type.definition->base;
    return base == nullptr || base->is(Primitive::Object) ? nullptr : loader.typeIn(type, base);
  }
  Module* module = type.decl().module;
  Module* framework =
      type.decl().assembly->isFramework || module->framework() == nullptr ? module : module->framework();
  const TypeDecl* base = framework->findType("System", "MulticastDelegate");
  return base != nullptr ? loader.types.named(*base) : loader.types.unresolved("System.MulticastDelegate");
}

/// Tells whether each type argument is the type's own parameter, as in `List<T>`, so that none needs to be put in.
bool isOverOwnParameters(const TypeRef& type) {
  int position = 0;
  return std::ranges::equal(
      type.arguments, type.decl->genericParameters, [&](const TypeRef* argument, const std::string& name) {
        return argument->kind == TypeRef::Kind::Parameter && argument->number == position++ && argument->name == name;
      });
}

/// Lists the type's own fields without sizes, and adds their structs and enums to `parts`.
void gatherFields(MethodTable& type, ClassLoader& loader, std::vector<MethodTable*>& parts) {
  std::vector<FieldLayout>& fields = type.managed.emplace().fields;
  fields.reserve(type.definition->fields.size());
  const bool isAsDeclared = isOverOwnParameters(*type.type);
  for (const FieldDecl& decl : type.definition->fields) {
    const TypeRef* ref = isAsDeclared ? decl.type : loader.typeIn(type, decl.type);
    const bool isOpen = loader.loadsOpenTypes && ref->kind == TypeRef::Kind::Parameter;
    const std::optional<FieldCategory> category = isOpen ? FieldCategory::Reference : categoryOf(*ref);
    if (!category) {
      failUnresolved(type, *ref, describeField(decl), &decl);
      return;
    }
    fields.push_back({.decl = &decl, .owner = &type.decl(), .type = ref, .category = *category});
    if (ref->kind == TypeRef::Kind::Named && ref->decl->isValueType()) {
      fields.back().nested = parts.emplace_back(&loader.tableOf(ref));
    }
  }
}

/// Reads the definition, and returns the types that must be laid out before this one.
std::vector<MethodTable*> gatherParts(MethodTable& type, ClassLoader& loader) {
  if (type.error) return {};
  if (type.type->kind != TypeRef::Kind::Named) {
    layOutUndeclared(type, loader.traits);
    return {};
  }
  type.definition = &loader.definitionOf(type.decl());
  if (const std::optional<DefinitionProblem>& problem = type.definition->problem) {
    LayoutError error = errorOf(Failure::UnreadableDefinition, nullptr, problem->message);
    error.location = problem->location;
    error.fix = problem->fix;
    fail(type, std::move(error));
    return {};
  }
  std::vector<MethodTable*> parts;
  if (const TypeRef* base = baseTypeOf(type, loader)) {
    if (base->kind == TypeRef::Kind::Unresolved) {
      failUnresolved(type, *base, "its base class", nullptr);
      return {};
    }
    type.base = parts.emplace_back(&loader.tableOf(base));
  }
  gatherFields(type, loader, parts);
  if (!type.error) checkDeclaration(type, loader.traits);
  if (type.error) parts.clear();
  return parts;
}

/// Takes over what the base, or the type of `field`, brings along. Returns false if that is an error.
bool absorbPart(MethodTable& type, const MethodTable& part, const FieldDecl* field) {
  const auto role = [&] { return field != nullptr ? describeField(*field) : "its base class"; };
  if (part.managedStage != Progress::Done) {
    fail(type, Failure::ContainsItself, field, role(), shortName(*part.type));
    return false;
  }
  if (part.error) {
    fail(type, errorSpreadFrom(part, role(), field));
    return false;
  }
  type.depth = std::max(type.depth, part.depth + 1);
  type.hasReferences |= part.hasReferences;
  type.dependsOnVectorWidth |= part.dependsOnVectorWidth;
  return true;
}

/// Gives each field its size and natural alignment, and puts the inherited fields first.
void measureFields(MethodTable& type, const RuntimeTraits& traits) {
  if (type.base != nullptr && !absorbPart(type, *type.parent(), nullptr)) return;
  for (FieldLayout& field : type.ownFields()) {
    if (field.nested != nullptr && !absorbPart(type, nestedIn(field), field.decl)) return;
    field.size = field.nested != nullptr ? field.nested->managed->size : sizeOfSimple(*field.type, traits);
    if (field.category == FieldCategory::Struct) {
      field.alignment = field.nested->managed->alignment;
      continue;
    }
    // From here on, an enum is a number like any other.
    field.nested = nullptr;
    field.alignment = field.size;
    type.hasReferences |= field.category == FieldCategory::Reference;
  }
  if (type.base != nullptr) {
    const std::vector<FieldLayout>& inherited = type.base->managed->fields;
    type.managed->fields.insert(type.managed->fields.begin(), inherited.begin(), inherited.end());
    type.inheritedFields = inherited.size();
  }
  if (type.depth > limits::kDependencyDepth) fail(type, Failure::NestedTooDeeply, nullptr, limits::kDependencyDepth);
}

void finishManagedLayout(MethodTable& type, ClassLoader& loader) {
  if (type.error || type.definition == nullptr) return;
  measureFields(type, loader.traits);
  if (type.error) return;
  type.managed->repeat = type.definition->inlineArrayLength.value_or(1);
  type.notBlittable = whyNotBlittable(type, loader.traits);
  loader.model.placeFields(type, loader);
  if (type.error) return;
  // To the runtime, a fixed buffer is a struct with one element and a large Size. Reports show all its elements.
  if (type.decl().fixedBufferLength > 0) type.managed->repeat = type.decl().fixedBufferLength;
  type.dependsOnVectorWidth |= loader.traits.sizesVectorByProcessor && isProcessorVector(*type.type);
}

}  // namespace

void layOutManaged(MethodTable& type, ClassLoader& loader) {
  inDependencyOrder(
      type, &MethodTable::managedStage, [&](MethodTable& next) { return gatherParts(next, loader); },
      [&](MethodTable& next) { finishManagedLayout(next, loader); });
}

}  // namespace clrlayout::engine
