#pragma once

#include <string>
#include <vector>

#include "layout/io/file_system.h"

namespace clrlayout::project {

/// Lists the folders in which .NET is installed, in the order in which they are searched.
std::vector<std::string> findDotNetRoots(const io::FileSystem& files);

}  // namespace clrlayout::project
