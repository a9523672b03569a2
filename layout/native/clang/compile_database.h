#pragma once

#include <string>
#include <vector>

#include "layout/native/clang/clang_part.h"

namespace clrlayout::native {

/// Gives the Clang arguments with which a compile database would read a header: those that find headers, define macros
/// or change layouts, and none that choose a target. `database` is the file or its folder.
///
/// The command `cl.exe /O2 /Iinc /D WIDE /Zp4 a.c` in /src gives `-I/src/inc`, `-DWIDE` and `-fpack-struct=4`.
std::vector<std::string> argumentsFromDatabase(const LoadedClang& clang, const std::string& database,
                                               const std::string& header);

}  // namespace clrlayout::native
