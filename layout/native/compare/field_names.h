#pragma once

#include <optional>
#include <span>

#include "layout/native/compare/members.h"

namespace clrlayout::native {

/// For each member, an index among the C fields.
using Partners = std::vector<std::optional<std::size_t>>;

/// In lower case and without underscores, so that `job_count` and `JobCount` are one name.
std::string plainName(std::string_view name);

/// Also without `m_`.
std::string plainFieldName(std::string_view name);

/// Without the prefix that bindings tend to drop: `st_size` and `dwSize` are "size".
std::string stemOfField(std::string_view name);

/// True for `_pad0`, `Reserved2`, `__unused` and the like: bytes whose name says that they mean nothing.
bool isFillerName(std::string_view name);

/// The user chose neither the names in a framework type, nor that of an inline array's element.
bool hasChosenNames(const TypeLayout& type, LayoutView view);

/// For each member, the index of the C field with its name, if there is exactly one and no other member has it too.
Partners partnersByName(std::span<const Member> members, std::span<const PlacedField> natives);

}  // namespace clrlayout::native
