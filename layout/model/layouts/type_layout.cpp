#include "layout/model/layouts/type_layout.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

namespace clrlayout {
namespace {

/// Remembers the pairs that it has seen, since nested structs can be shared exponentially often.
class DeepComparison {
 public:
  bool same(const TypeLayout& a, const TypeLayout& b) {
    if (a.error || b.error) return a.error && b.error && a.error->kind == b.error->kind;
    return same(a.managed, b.managed) && same(a.marshaled, b.marshaled);
  }

 private:
  bool same(const std::optional<Layout>& a, const std::optional<Layout>& b) {
    if (!a || !b) return !a && !b;
    return sameLayout(*a, *b) && std::ranges::equal(a->fields, b->fields, [&](const auto& x, const auto& y) {
             if (x.nested == nullptr || y.nested == nullptr) return true;
             return !seen_.emplace(x.nested, y.nested).second || same(*x.nested, *y.nested);
           });
  }

  std::set<std::pair<const TypeLayout*, const TypeLayout*>> seen_;
};

}  // namespace

std::string_view nameOf(LayoutView view) {
  return view == LayoutView::Marshaled ? "marshaled" : "managed";
}

const Layout* layoutIn(const TypeLayout& type, LayoutView view) {
  if (view == LayoutView::Marshaled) return type.nativeLayout();
  return type.managed ? &*type.managed : nullptr;
}

std::string_view nameOf(Shape shape) {
  switch (shape) {
    case Shape::Struct: return "struct";
    case Shape::Class: return "class";
    case Shape::Enum: return "enum";
    case Shape::Array: return "array";
    case Shape::String: return "string";
  }
  return {};
}

bool sameLayout(const Layout& a, const Layout& b) {
  return a.size == b.size && a.alignment == b.alignment &&
         std::ranges::equal(a.fields, b.fields, [](const FieldLayout& x, const FieldLayout& y) {
           return x.offset == y.offset && x.size == y.size && x.decl->name == y.decl->name;
         });
}

bool sameLayout(const TypeLayout& a, const TypeLayout& b) {
  return DeepComparison().same(a, b);
}

}  // namespace clrlayout
