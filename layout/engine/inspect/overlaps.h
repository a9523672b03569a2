#pragma once

#include <vector>

#include "layout/model/layouts/type_layout.h"

namespace clrlayout {

/// A run of bytes in which fields overlap, directly or through one another: a union.
struct Overlap {
  Bytes offset = 0;
  Bytes size = 0;
  /// Two or more, by offset and then in declaration order.
  std::vector<const FieldLayout*> fields;
};

std::vector<Overlap> overlapsOf(const Layout& layout);

/// By offset, and then in declaration order.
std::vector<const FieldLayout*> fieldsByOffset(const Layout& layout);

}  // namespace clrlayout
