#pragma once

#include "layout/project/msbuild/items.h"
#include "layout/project/sdk/compilation.h"

namespace clrlayout::project {

/// Tells whether a project is built without the runtime identifier of one that refers to it, as a library is that names
/// none. This follows IsRidAgnostic in Microsoft.NET.Sdk.targets.
bool isRidAgnostic(Properties& project);

/// Adds the projects that a project refers to, each with the global properties that MSBuild builds it with.
void readProjectReferences(Evaluation& evaluation, Items& items, Compilation& compilation);

}  // namespace clrlayout::project
