#pragma once

#include "layout/project/compilation.h"
#include "layout/project/items.h"

namespace clrlayout::project {

/// Adds the projects, assemblies and packages that a project refers to, and says which of them write code. `assets` is
/// its project.assets.json, or null.
void readReferences(Evaluation& evaluation, Items& items, const json::Document* assets,
                    const std::optional<TargetFramework>& framework, Compilation& compilation);

}  // namespace clrlayout::project
