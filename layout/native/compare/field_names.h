#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clrlayout::native {

/// Gives a name in lower case and without underscores, so that `job_count` and `JobCount` are one name.
std::string plainName(std::string_view name);

/// Does the same, and also drops a leading `m_`.
std::string plainFieldName(std::string_view name);

/// Gives the plain name without the prefix that bindings tend to drop: `st_size` and `dwSize` are "size".
std::string stemOfField(std::string_view name);

/// Splits a name at underscores, digits and capitals, and gives the words in lower case: "dw" and "reserved" for
/// `dwReserved2`. A leading `m_` is no word.
std::vector<std::string> wordsOfField(std::string_view name);

/// Tells whether the whole of a name says that its bytes mean nothing, as `_pad0`, `dwReserved` and `__unused1` do.
/// `paddingLeft` and `reservedSeats` do not.
bool isFillerName(std::string_view name);

}  // namespace clrlayout::native
