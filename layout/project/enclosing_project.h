#pragma once

#include <span>
#include <string>

namespace clrlayout::project {

/// Whether the nearest project in or above each of these source files' folders imports `System` for all its files.
bool projectsImportSystem(std::span<const std::string> sourceFiles);

}  // namespace clrlayout::project
