#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "layout/native/compare/comparison.h"

namespace clrlayout::native {

/// A comparison, and the other pairs of types that were met in making it. Pairing goes on from those.
struct Outcome {
  Comparison comparison;
  /// The comparisons of the fields that are structs on both sides.
  std::vector<const Outcome*> nested;
  /// The C# structs in fields where C has no struct, such as a Vector2 that stands for `float x, y`.
  std::vector<const TypeLayout*> flattened;
  /// The types of the fields that are pointers on both sides.
  std::vector<std::pair<const TypeRef*, const CType*>> pointers;
};

/// Compares C# types with C records field by field, and remembers each pair. comparer.cpp tells how.
class Comparer {
 public:
  /// The type must have a layout in this view, and the record must be complete.
  const Outcome& compare(const TypeLayout& type, LayoutView view, const Record& record);

 private:
  std::map<std::tuple<const TypeLayout*, LayoutView, const Record*>, Outcome> outcomes_;
};

}  // namespace clrlayout::native
