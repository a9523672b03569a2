#pragma once

#include "layout/project/msbuild/items.h"
#include "layout/project/sdk/compilation.h"

namespace clrlayout::project {

/// Adds the projects that a project refers to, each with the global properties that MSBuild builds it with.
void readProjectReferences(Evaluation& evaluation, Items& items, Compilation& compilation);

}  // namespace clrlayout::project
