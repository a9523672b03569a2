#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <unordered_set>
#include <vector>

#include "layout/model/layouts/type_layout.h"

namespace clrlayout {

/// The fields that lead from the type where a walk began to a type inside it, outermost first.
using FieldPath = std::span<const FieldLayout* const>;

/// Visits a type and the types that are stored inline in it, depth first and in the order of the fields.
///
/// For `struct Line { Point From, To; }` it visits Line with an empty path, and then Point with the path [From].
/// It does not visit Point again for To, nor in a later call on the same object. Structs that each hold two of the
/// next would otherwise take exponential time. The walk does not recurse, so depth costs no stack.
class NestedWalk {
 public:
  enum class Reach : std::uint8_t {
    /// The types in fields, inherited fields included.
    Fields,
    /// Also base classes, and the type whose error has spread to one that has no layout.
    AllDependencies,
  };

  /// What the visitor wants after it has seen a type.
  enum class Next : std::uint8_t { Descend, SkipInside, Stop };
  using Visitor = std::function<Next(const TypeLayout& type, FieldPath path)>;

  explicit NestedWalk(LayoutView view, Reach reach = Reach::Fields) : view_(view), reach_(reach) {}

  /// Returns true if the visitor stopped the walk.
  bool visit(const TypeLayout& root, const Visitor& visitor);

  /// Tells whether `root`, or a type inside it that was not visited before, satisfies `predicate`.
  bool any(const TypeLayout& root, const std::function<bool(const TypeLayout&)>& predicate);

  /// Gives `roots` and all the types inside them that were not visited before.
  std::vector<const TypeLayout*> collect(std::span<const TypeLayout* const> roots);

 private:
  LayoutView view_;
  Reach reach_;
  std::unordered_set<const TypeLayout*> seen_;
};

}  // namespace clrlayout
