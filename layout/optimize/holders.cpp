#include "layout/optimize/holders.h"

#include <algorithm>

namespace clrlayout::optimize {
namespace {

std::vector<const TypeLayout*> directPartsOf(const TypeLayout& type) {
  if (type.error) return {};
  std::vector<const TypeLayout*> parts{type.base};
  for (const FieldLayout& field : type.managed->fields) parts.push_back(field.nested);
  std::erase(parts, nullptr);
  return parts;
}

}  // namespace

DeclarationPlace placeOf(const TypeLayout& type) {
  const TypeDecl* decl = type.type->decl;
  return decl == nullptr ? DeclarationPlace{} : DeclarationPlace{decl->location.file, decl->location.offset};
}

bool Holders::holdsOne(const TypeLayout& type) {
  if (const auto known = known_.find(&type); known != known_.end()) return known->second;
  const bool holds = std::ranges::any_of(directPartsOf(type), [&](const TypeLayout* part) {
    return changing.contains(placeOf(*part)) || holdsOne(*part);
  });
  return known_[&type] = holds;
}

std::set<DeclarationPlace> placesWithin(const TypeLayout& type) {
  std::set<DeclarationPlace> places;
  std::set<const TypeLayout*> seen{&type};
  for (std::vector<const TypeLayout*> open{&type}; !open.empty();) {
    const TypeLayout& next = *open.back();
    open.pop_back();
    places.insert(placeOf(next));
    for (const TypeLayout* part : directPartsOf(next)) {
      if (seen.insert(part).second) open.push_back(part);
    }
  }
  return places;
}

}  // namespace clrlayout::optimize
