#pragma once

#include <optional>
#include <span>

#include "layout/native/compare/members.h"

namespace clrlayout::native {

/// For each member, this is the index of the C field that has its name, if one does.
using Partners = std::vector<std::optional<std::size_t>>;

/// Gives a name in lower case and without underscores, so that `job_count` and `JobCount` are one name.
std::string plainName(std::string_view name);

/// Does the same, and also drops a leading `m_`.
std::string plainFieldName(std::string_view name);

/// Gives the plain name without the prefix that bindings tend to drop: `st_size` and `dwSize` are "size".
std::string stemOfField(std::string_view name);

/// Tells whether a name says that its bytes mean nothing, as `_pad0`, `Reserved2` and `__unused` do.
bool isFillerName(std::string_view name);

/// Tells whether the user chose the names of a type's fields after C's. That is not so in a framework type, nor for the
/// element of an inline array.
bool hasChosenNames(const TypeLayout& type, LayoutView view);

/// Pairs members with C fields by name, where a name belongs to exactly one field on each side. Exact names go first,
/// then plain names, and then stems if dropping prefixes is the binding's habit. For `st_size, st_mode, flags`, the
/// members `Size, Mode, Flags` all find partners. `Size` alone would not, since one stem may be a coincidence.
Partners partnersByName(std::span<const Member> members, std::span<const PlacedField> natives);

}  // namespace clrlayout::native
