#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "layout/model/layouts/type_layout.h"
#include "layout/native/clang/records.h"

namespace clrlayout::native {

/// Turns "gfx::Mesh::Part" into "Part".
std::string_view withoutScopes(std::string_view name);

/// Gives a type's name in lower case, without its namespaces, underscores and `_t`.
std::string plainTypeName(std::string_view name);

/// Splits the same text into its words. `CSPacketInfo` and `cs_packet_info_t` both give "cs", "packet" and "info".
std::vector<std::string> wordsOfName(std::string_view name);

/// Tells whether at least half of a type's fields are named like a field of the record, as `Length` is like `len` and
/// `Id` like `can_id`. It looks at no size or offset, so a wrong binding is as much alike as a right one.
bool hasFieldsNamedLike(const TypeLayout& type, const Record& record);

}  // namespace clrlayout::native
