#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "layout/native/compare/comparison.h"

namespace clrlayout::native {

/// A comparison, and the other pairs of types that it came upon.
struct Outcome {
  Comparison comparison;
  /// For the fields that are structs on both sides.
  std::vector<const Outcome*> nested;
  /// The structs in fields whose bytes were compared with something other than a struct.
  std::vector<const TypeLayout*> flattened;
  /// The types of the fields that are pointers on both sides.
  std::vector<std::pair<const TypeRef*, const CType*>> pointers;
};

/// Compares C# types with C records field by field, each pair once.
class Comparer {
 public:
  /// The type has a layout in this view, and the record is complete.
  const Outcome& compare(const TypeLayout& type, LayoutView view, const Record& record);

 private:
  std::map<std::tuple<const TypeLayout*, LayoutView, const Record*>, Outcome> outcomes_;
};

}  // namespace clrlayout::native
