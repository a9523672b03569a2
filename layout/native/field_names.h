#pragma once

#include <optional>
#include <span>

#include "layout/native/members.h"

namespace clrlayout::native {

/// In lower case and without underscores, so that `job_count` and `JobCount` are one name.
std::string plainName(std::string_view name);

/// True for `_pad0`, `Reserved2`, `__unused` and the like: bytes whose name says that they mean nothing.
bool isFillerName(std::string_view name);

/// For each member, the index of the C field with its name, if there is exactly one and no other member has it too.
std::vector<std::optional<std::size_t>> partnersByName(std::span<const Member> members,
                                                       std::span<const PlacedField> natives);

}  // namespace clrlayout::native
