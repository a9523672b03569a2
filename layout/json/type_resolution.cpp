// Resolves the types of fields and bases. A name is looked up among the ids of its file, then as C# would from inside
// the type, and last in System. In a field of A.B.Outer+Inner, "Guid" is thus the first of these that exists:
//
//     A.B.Outer+Inner+Guid, A.B.Outer+Guid, A.B.Guid, A.Guid, Guid, System.Guid

#include <fmt/core.h>

#include "layout/json/declarations_module.h"

namespace clrlayout::json {
namespace {

const TypeDecl* lookUpNested(const TypeDecl* outer, std::span<const csharp::NamePart> name) {
  for (const csharp::NamePart& part : name) {
    if (outer != nullptr) outer = outer->module->findNested(*outer, withArity(part.name, part.arity));
  }
  return outer;
}

}  // namespace

const TypeDefinition& DeclarationsModule::define(const TypeDecl& decl, Target /*target*/) {
  DeclaredType& type = types_[decl.index];
  TypeDefinition& definition = type.definition;
  if (type.isResolved) return definition;

  auto instanceField = definition.fields.begin();
  auto staticField = definition.staticFields.begin();
  for (const WrittenType& written : type.fieldTypes) {
    FieldDecl& field = written.isStatic ? *staticField++ : *instanceField++;
    field.type = resolve(written.type, decl);
    field.tupleElementNames = csharp::tupleElementNamesIn(written.type.string(), *field.type);
    if (!written.fixedLength) continue;
    if (fixedBufferElementSize(*field.type) == 0) {
      written.type.fail("a fixed buffer holds bool, char, float, double or an integer type of a fixed size");
    }
    field.type = table_.fixedBuffer(field.type, written.fixedLength->integer(), definition.charSet);
  }
  const TypeRef* base = type.base ? resolve(*type.base, decl) : nullptr;
  if (decl.kind == TypeKind::Enum) {
    if (base == nullptr) base = table_.primitive(Primitive::Int);
    if (base->is(Primitive::Float) || base->is(Primitive::Double)) type.base->fail("expected an integer type");
    definition.fields = {{.name = "value__", .type = base, .access = Access::Public, .location = decl.location}};
  } else if (base != nullptr && !base->is(Primitive::Object)) {
    definition.base = base;
  }
  type.isResolved = true;
  return definition;
}

const TypeRef* DeclarationsModule::resolve(const io::JsonNode& written, const TypeDecl& owner) {
  const std::string_view text = written.string();
  const auto find = [&](std::span<const csharp::NamePart> name, bool isGlobal) {
    return lookUp(name, isGlobal, owner);
  };
  try {
    const TypeRef* type = csharp::parseTypeName(text, owner.genericParameters, find, *framework(), table_);
    return restoreUnresolved(type, scopes_.at(owner.location.file));
  } catch (const InputError& error) {
    written.fail(error.what());
  }
}

/// Replaces each id from the file's "unresolved" list by the missing type that it stands for, with its name and hint.
const TypeRef* DeclarationsModule::restoreUnresolved(const TypeRef* type, const FileScope& scope) {
  if (scope.unresolved.empty()) return type;
  std::vector<const TypeRef*> arguments = type->arguments;
  for (const TypeRef*& argument : arguments) argument = restoreUnresolved(argument, scope);
  switch (type->kind) {
    case TypeRef::Kind::Named: return table_.named(*type->decl, std::move(arguments));
    case TypeRef::Kind::Pointer: return table_.pointerTo(arguments.front());
    case TypeRef::Kind::ByRef: return table_.byRefTo(arguments.front());
    case TypeRef::Kind::Array: return table_.arrayOf(arguments.front(), type->number);
    case TypeRef::Kind::Unresolved:
      return scope.unresolved.contains(type->name) ? scope.unresolved.at(type->name) : type;
    default: return type;
  }
}

const TypeDecl* DeclarationsModule::lookUp(std::span<const csharp::NamePart> name, bool isGlobal,
                                           const TypeDecl& owner) {
  if (isGlobal) return lookUpIn("", name);
  if (const FileScope& scope = scopes_.at(owner.location.file); name.size() == 1) {
    if (scope.unresolved.contains(name[0].name)) return nullptr;
    const auto id = scope.ids.find(name[0].name);
    if (id != scope.ids.end() && id->second->genericParameters.size() == name[0].arity) return id->second;
  }
  for (const TypeDecl* outer = &owner; outer != nullptr; outer = outer->enclosing) {
    if (const TypeDecl* found = lookUpNested(outer, name)) return found;
  }
  for (std::string nameSpace = owner.nameSpace; !nameSpace.empty();) {
    if (const TypeDecl* found = lookUpIn(nameSpace, name)) return found;
    const std::size_t dot = nameSpace.rfind('.');
    nameSpace.resize(dot == std::string::npos ? 0 : dot);
  }
  const TypeDecl* found = lookUpIn("", name);
  return found != nullptr ? found : lookUpIn("System", name);
}

/// Looks a dotted name up in one namespace. Each leading part that is no type is taken for an inner namespace.
const TypeDecl* DeclarationsModule::lookUpIn(std::string nameSpace, std::span<const csharp::NamePart> name) {
  for (; !name.empty(); name = name.subspan(1)) {
    const std::string first = withArity(name[0].name, name[0].arity);
    if (const TypeDecl* own = lookUpNested(findType(nameSpace, first), name.subspan(1))) return own;
    for (Module* module : references()) {
      // Another assembly's internal type must not hide the one that was meant.
      const TypeDecl* outer = module->findType(nameSpace, first);
      if (outer != nullptr && outer->access != Access::Public && !module->assembly().isFramework &&
          !outer->location.hasLine()) {
        continue;
      }
      if (const TypeDecl* found = lookUpNested(outer, name.subspan(1))) return found;
    }
    nameSpace.append(nameSpace.empty() ? "" : ".").append(first);
  }
  return nullptr;
}

}  // namespace clrlayout::json
