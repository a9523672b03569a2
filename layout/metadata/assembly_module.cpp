#include "layout/metadata/assembly_module.h"

#include "layout/metadata/image/traits.h"

namespace clrlayout::metadata {

AssemblyModule::AssemblyModule(std::shared_ptr<const Image> image, NeighbourFinder findNeighbour, TypeTable& types,
                               Host host)
    : image_(std::move(image)),
      findNeighbour_(std::move(findNeighbour)),
      host_(std::move(host)),
      types_(types),
      isReferenceAssembly_(hasAttribute(*image_, kOwnAssembly, Attribute::ReferenceAssembly)),
      declarations_(*image_, *this) {
  ImageTraits traits = traitsOf(*image_);
  assembly_ = std::move(traits.assembly);
  isNewerThanRuntime_ = traits.isBackport && host_.dotNetVersion && traits.version[0] > *host_.dotNetVersion;
}

const TypeDecl* AssemblyModule::findType(std::string_view nameSpace, std::string_view name) {
  return declarations_.find(0, {nameSpace, name});
}

const TypeDecl* AssemblyModule::findNested(const TypeDecl& outer, std::string_view name) {
  return declarations_.find(outer.index, {"", name});
}

std::vector<const TypeDecl*> AssemblyModule::findBySimpleName(std::string_view name) {
  return declarations_.findBySimpleName(name);
}

std::unique_ptr<Module> makeAssembly(std::shared_ptr<const Image> image, NeighbourFinder findNeighbour,
                                     TypeTable& types, Host host) {
  return std::make_unique<AssemblyModule>(std::move(image), std::move(findNeighbour), types, std::move(host));
}

}  // namespace clrlayout::metadata
