#pragma once

#include <string>

#include "layout/native/clang/command.h"

namespace clrlayout::native {

/// Finds the command of a compile database for a file, or for the file that is most like it. Both paths are absolute.
void findCommand(const std::string& database, const std::string& file, CompileCommand& command);

}  // namespace clrlayout::native
