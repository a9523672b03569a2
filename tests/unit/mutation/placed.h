#pragma once

#include <vector>

#include "layout/model/layouts/type_layout.h"
#include "layout/native/clang/records.h"
#include "tests/unit/mutation/declarations.h"

namespace clrlayout::mutation {

/// A field at any depth, where Clang or the engine has put it. Its offset counts from the outermost struct.
struct Placed {
  const Field* field = nullptr;
  /// The struct or union that each element is, or null.
  const Aggregate* type = nullptr;
  std::uint64_t identity = 0;
  /// The index of the field that holds this one.
  std::size_t parent = 0;
  Bytes offset = 0;
  Bytes elementSize = 0;
  Bytes count = 1;
  bool isFloat = false;
  bool isInCSharp = false;
  /// It is a C# bool.
  bool isBool = false;

  Bytes end() const { return offset + elementSize * count; }
};

/// The first entry is the struct itself, and each comes before those that it holds.
using Placement = std::vector<Placed>;

Placement placementOf(const Declarations& c, const native::Record& record);
Placement placementOf(const Declarations& csharp, const TypeLayout& type, LayoutView view);

}  // namespace clrlayout::mutation
