#pragma once

#include <vector>

#include "layout/model/layouts/type_layout.h"

namespace clrlayout {

/// A run of bytes in which fields overlap, directly or through one another, as in a union.
struct Overlap {
  Bytes offset = 0;
  Bytes size = 0;
  /// There are at least two, ordered as by `fieldsByOffset`.
  std::vector<const FieldLayout*> fields;
};

std::vector<Overlap> overlapsOf(const Layout& layout);

/// Sorts the fields by offset. Those at the same offset stay in declaration order.
std::vector<const FieldLayout*> fieldsByOffset(const Layout& layout);

}  // namespace clrlayout
