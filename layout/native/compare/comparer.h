#pragma once

#include <compare>
#include <memory>
#include <utility>
#include <vector>

#include "layout/native/compare/comparison.h"

namespace clrlayout::native {

/// A field that is a delegate or a function pointer in C#, and a pointer in C.
struct CallbackField {
  const TypeRef* type = nullptr;
  const FieldLayout* field = nullptr;
  const CField* nativeField = nullptr;

  auto operator<=>(const CallbackField&) const = default;
};

/// A comparison, and the other pairs of types that were met in making it. Pairing goes on from those.
struct Outcome {
  Comparison comparison;
  /// The comparisons of the fields that are structs on both sides.
  std::vector<const Outcome*> nested;
  /// The C# structs in fields where C has no struct, such as a Vector2 that stands for `float x, y`.
  std::vector<const TypeLayout*> flattened;
  /// The types of the fields that are pointers on both sides.
  std::vector<std::pair<const TypeRef*, const CType*>> pointers;
  std::vector<CallbackField> callbacks;
};

/// Compares C# types with C records field by field, and remembers each pair. comparer.cpp tells how.
class Comparer {
 public:
  Comparer();
  ~Comparer();

  /// The type must have a layout in this view, and the record must be complete.
  const Outcome& compare(const TypeLayout& type, LayoutView view, const Record& record);

  /// Compares only the C fields in the first `headSize` bytes, and lets the C# type have anything after them. This is
  /// for an address that is passed with its length, in place of a generic one such as `sockaddr`.
  const Outcome& compareHead(const TypeLayout& type, LayoutView view, const Record& record, Bytes headSize);

 private:
  class Stages;
  std::unique_ptr<Stages> stages_;
};

/// Gives the match of a type whose fields are not compared. `rule` is Opaque or Handle.
Comparison matchWithoutFields(const TypeLayout& type, LayoutView view, const Record& record, Leniency rule);

}  // namespace clrlayout::native
