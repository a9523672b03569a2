#include "layout/optimize/holders.h"

#include <array>

#include "layout/model/layouts/nested_walk.h"

namespace clrlayout::optimize {
namespace {

NestedWalk walkOverPartsAndBases() {
  return NestedWalk(LayoutView::Managed, NestedWalk::Reach::AllDependencies);
}

}  // namespace

DeclarationPlace placeOf(const TypeLayout& type) {
  const TypeDecl* decl = type.type->decl;
  return decl == nullptr ? DeclarationPlace{} : DeclarationPlace{decl->location.file, decl->location.offset};
}

bool Holders::holdsOne(const TypeLayout& root) {
  using Next = NestedWalk::Next;
  const bool holds = walkOverPartsAndBases().visit(root, [&](const TypeLayout& type, FieldPath /*path*/) {
    if (&type != &root && changing_.contains(placeOf(type))) return Next::Stop;
    const auto known = known_.find(&type);
    if (known == known_.end()) return Next::Descend;
    return known->second ? Next::Stop : Next::SkipInside;
  });
  return known_[&root] = holds;
}

std::set<DeclarationPlace> placesWithin(const TypeLayout& root) {
  std::set<DeclarationPlace> places;
  for (const TypeLayout* type : walkOverPartsAndBases().collect(std::array{&root})) places.insert(placeOf(*type));
  return places;
}

}  // namespace clrlayout::optimize
