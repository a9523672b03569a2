#pragma once

#include <string>
#include <vector>

#include "layout/project/sdk/compilation.h"

namespace clrlayout::project {

/// Gives a compilation for each runtime that a project names, and for each system and processor where that makes a
/// difference.
std::vector<Compilation> readCompilations(ProjectFiles& files, const ProjectReference& project,
                                          const std::string& solutionFolder);

}  // namespace clrlayout::project
