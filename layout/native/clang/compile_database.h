#pragma once

#include <string>
#include <vector>

#include "layout/native/clang/interface.h"

namespace clrlayout::native {

/// The Clang arguments with which a compile database would read a header: those that find headers, define macros or
/// change layouts, and none that choose a target. `database` is the file or its folder.
std::vector<std::string> argumentsFromDatabase(const ClangPart& clang, const std::string& database,
                                               const std::string& header);

}  // namespace clrlayout::native
