#include "layout/model/type_decl.h"

#include <algorithm>
#include <tuple>

#include "layout/model/module.h"
#include "layout/model/type_name.h"

namespace clrlayout {

std::string_view nameOf(TypeKind kind) {
  switch (kind) {
    case TypeKind::Struct: return "struct";
    case TypeKind::Class: return "class";
    case TypeKind::Enum: return "enum";
    case TypeKind::Interface: return "interface";
    case TypeKind::Delegate: return "delegate";
  }
  return {};
}

std::string_view nameOf(LayoutKind kind) {
  switch (kind) {
    case LayoutKind::Auto: return "auto";
    case LayoutKind::Sequential: return "sequential";
    case LayoutKind::Explicit: return "explicit";
    case LayoutKind::CStruct: return "cstruct";
    case LayoutKind::CUnion: return "cunion";
  }
  return {};
}

std::string_view nameOf(CharSet charSet) {
  switch (charSet) {
    case CharSet::Ansi: return "ansi";
    case CharSet::Unicode: return "unicode";
    case CharSet::Auto: return "auto";
  }
  return {};
}

const TypeDefinition& TypeDecl::definitionOn(Target target) const {
  return module->define(*this, target);
}

bool declareTheSameLayout(const TypeDefinition& a, const TypeDefinition& b) {
  const auto spell = [](const TypeRef* type) { return type != nullptr ? qualifiedName(*type) : ""; };
  const auto ofType = [&](const TypeDefinition& type) {
    return std::tuple(type.layout, type.pack, type.size, type.charSet, type.inlineArrayLength, spell(type.base));
  };
  const auto ofField = [&](const FieldDecl& field) {
    return std::tuple(field.name, spell(field.type), field.offset, field.marshalAs);
  };
  return ofType(a) == ofType(b) && std::ranges::equal(a.fields, b.fields, {}, ofField, ofField);
}

std::string makeFullName(const TypeDecl& decl) {
  if (decl.enclosing != nullptr) return decl.enclosing->fullName + '+' + decl.name;
  return decl.nameSpace.empty() ? decl.name : decl.nameSpace + '.' + decl.name;
}

std::string_view withoutArity(std::string_view metadataName) {
  return metadataName.substr(0, metadataName.rfind('`'));
}

std::string withArity(std::string_view name, std::size_t arity) {
  std::string result(name);
  if (arity > 0) result.append("`").append(std::to_string(arity));
  return result;
}

}  // namespace clrlayout
