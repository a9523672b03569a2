#include "layout/model/module.h"

namespace clrlayout {

std::vector<const TypeDecl*> Module::findBySimpleName(std::string_view name) {
  std::vector<const TypeDecl*> found = types();
  std::erase_if(found, [&](const TypeDecl* decl) { return withoutArity(decl->name) != name; });
  return found;
}

}  // namespace clrlayout
