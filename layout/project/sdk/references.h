#pragma once

#include "layout/project/msbuild/items.h"
#include "layout/project/sdk/compilation.h"

namespace clrlayout::project {

/// Adds the projects, assemblies and packages that a project refers to, and says which of them write code. `assets` is
/// its project.assets.json, or null.
void readReferences(Evaluation& evaluation, Items& items, const io::JsonDocument* assets,
                    const std::optional<TargetFramework>& framework, Compilation& compilation);

}  // namespace clrlayout::project
