#pragma once

#include <string_view>

#include "layout/repair/fields/field_site.h"

namespace clrlayout::repair {

/// Keeps the code that uses a field compiling when the field becomes a `newType`, which is a keyword, `IntPtr`, `CLong`
/// or the like. Where both types are numbers and a use is certain, it gets the cast that it needs. Every other use is
/// marked as affected. An empty `newType` is no number. Returns the number of casts.
int adaptFieldUses(FieldSite& site, std::string_view newType);

/// Tells whether a use of a field takes its address, or passes it with `ref`, `out` or `in`.
bool isUsedByReference(const Mention& use);

}  // namespace clrlayout::repair
