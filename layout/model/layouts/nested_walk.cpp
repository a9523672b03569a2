#include "layout/model/layouts/nested_walk.h"

#include <ranges>

namespace clrlayout {

bool NestedWalk::visit(const TypeLayout& root, const Visitor& visitor) {
  struct Pending {
    const TypeLayout* type;
    /// The field that holds it, if one does, and the length of the path to that field's owner.
    const FieldLayout* field;
    std::size_t depth;
  };
  std::vector<const FieldLayout*> path;
  for (std::vector<Pending> stack{{&root, nullptr, 0}}; !stack.empty();) {
    const auto [type, field, depth] = stack.back();
    stack.pop_back();
    if (!seen_.insert(type).second) continue;
    path.resize(depth);
    if (field != nullptr) path.push_back(field);

    const Next next = visitor(*type, path);
    if (next == Next::Stop) return true;
    if (next == Next::SkipInside) continue;

    const TypeLayout* restsOn = type->error ? type->error->origin : type->base;
    if (reach_ == Reach::AllDependencies && restsOn != nullptr) stack.push_back({restsOn, nullptr, path.size()});
    const Layout* layout = layoutIn(*type, view_);
    if (layout == nullptr) continue;
    // The stack gives its last entry first.
    for (const FieldLayout& inner : std::views::reverse(layout->fields)) {
      if (inner.nested != nullptr) stack.push_back({inner.nested, &inner, path.size()});
    }
  }
  return false;
}

bool NestedWalk::any(const TypeLayout& root, const std::function<bool(const TypeLayout&)>& predicate) {
  return visit(root, [&](const TypeLayout& type, FieldPath) { return predicate(type) ? Next::Stop : Next::Descend; });
}

std::vector<const TypeLayout*> NestedWalk::collect(std::span<const TypeLayout* const> roots) {
  std::vector<const TypeLayout*> found;
  const Visitor add = [&](const TypeLayout& type, FieldPath) {
    found.push_back(&type);
    return Next::Descend;
  };
  for (const TypeLayout* root : roots) visit(*root, add);
  return found;
}

}  // namespace clrlayout
