#include "layout/model/type_decl.h"

#include <array>

#include "layout/model/module.h"

namespace clrlayout {

std::string_view nameOf(TypeKind kind) {
  constexpr std::array kNames{"struct", "class", "enum", "interface", "delegate"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::string_view nameOf(LayoutKind kind) {
  constexpr std::array kNames{"auto", "sequential", "explicit", "cstruct", "cunion"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::string_view nameOf(CharSet charSet) {
  constexpr std::array kNames{"ansi", "unicode", "auto"};
  return kNames.at(static_cast<std::size_t>(charSet));
}

const TypeDefinition& TypeDecl::definitionOn(Target target) const {
  return module->define(*this, target);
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
