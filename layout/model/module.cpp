#include "layout/model/module.h"

namespace clrlayout {

void Module::link(std::vector<Module*> others, Module& framework) {
  references_ = std::move(others);
  std::erase_if(references_, [&](const Module* other) { return other == this || other == &framework; });
  references_.push_back(&framework);
  framework_ = &framework;
}

std::vector<const TypeDecl*> Module::findBySimpleName(std::string_view name) {
  std::vector<const TypeDecl*> found = types();
  std::erase_if(found, [&](const TypeDecl* decl) { return withoutArity(decl->name) != name; });
  return found;
}

const NativeImports& Module::nativeImports() {
  if (!nativeImports_) nativeImports_ = findNativeImports();
  return *nativeImports_;
}

}  // namespace clrlayout
