#pragma once

#include "layout/engine/loader/c_style_layout.h"
#include "layout/model/layouts/type_layout.h"

/// Tells how the order of a type's fields affects its size, so that a search for a better order need not know any
/// runtime's algorithms. The type has a managed layout, and is not Explicit.
namespace clrlayout {

/// Tells whether the field is placed after those declared before it. If not, the runtime chooses its place, ahead of
/// all the fields for which this is true.
bool keepsDeclaredOrder(const FieldLayout& field, const TypeLayout& type);

/// Tells how the end of the last field becomes the size that counts: that of a struct, or for a class what the
/// allocator charges beyond the header.
engine::SizeRounding costRoundingOf(const TypeLayout& type);

}  // namespace clrlayout
