#pragma once

#include <optional>

#include "layout/model/layouts/type_layout.h"

namespace clrlayout {

/// Tells why the inherited `ValueType.Equals` of this struct goes field by field, through reflection and boxing. Gives
/// nothing if it compares the raw bytes.
std::optional<Cause> whyDefaultEqualsIsSlow(const TypeLayout& type);

}  // namespace clrlayout
