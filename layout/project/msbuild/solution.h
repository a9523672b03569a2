#pragma once

#include <string>
#include <vector>

#include "layout/diagnostics/diagnostic.h"
#include "layout/project/files/project_files.h"

namespace clrlayout::project {

struct Solution {
  /// The resolved paths of its C# projects.
  std::vector<std::string> projects;
  /// The warnings about projects in other .NET languages, which are left out.
  std::vector<Diagnostic> diagnostics;
};

/// Reads a .sln or .slnx file. Throws InputError if it is neither, or names a C# project that does not exist.
Solution readSolution(ProjectFiles& files, const std::string& path);

}  // namespace clrlayout::project
