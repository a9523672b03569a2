#pragma once

#include <span>
#include <string>

#include "layout/io/file_system.h"

namespace clrlayout::project {

/// Whether the nearest project in or above each of these source files' folders imports `System` for all its files.
bool projectsImportSystem(const io::FileSystem& files, std::span<const std::string> sourceFiles);

}  // namespace clrlayout::project
