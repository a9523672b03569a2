#pragma once

#include <optional>

#include "layout/model/layouts/type_layout.h"

namespace clrlayout {

/// Why the inherited `ValueType.Equals` of this struct goes field by field, through reflection and boxing. Absent
/// where it compares the raw bytes.
std::optional<Cause> whyDefaultEqualsIsSlow(const TypeLayout& type);

}  // namespace clrlayout
