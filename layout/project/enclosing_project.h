#pragma once

#include <span>
#include <string>

#include "layout/io/file_system.h"
#include "layout/project/files/file_tree.h"

namespace clrlayout::project {

/// Tells whether each of these source files has a project in or above its folder that imports `System` for all its
/// files. A file that is named without its project then still gets the implicit usings.
bool projectsImportSystem(const io::FileSystem& files, std::span<const std::string> sourceFiles);

/// Finds the project in a source file's folder, or in the nearest folder above it. Gives an empty path if there is
/// none.
std::string projectAround(FileTree& tree, const std::string& sourceFile);

}  // namespace clrlayout::project
