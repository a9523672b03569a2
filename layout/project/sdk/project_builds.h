#pragma once

#include <string>
#include <vector>

#include "layout/project/sdk/compilation.h"

namespace clrlayout::project {

/// Gives a compilation for each runtime that a project names, and for each system and processor where that makes a
/// difference. Fills in `choices`.
std::vector<Compilation> readCompilations(ProjectFiles& files, const ProjectRequest& request, BuildChoices& choices);

}  // namespace clrlayout::project
