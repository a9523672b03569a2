#pragma once

#include "layout/project/msbuild/items.h"
#include "layout/project/sdk/compilation.h"

namespace clrlayout::project {

/// Adds the assemblies and packages that a project refers to, and notes which of them generate code. `assets`
/// is the project's project.assets.json, or null.
void readReferences(Evaluation& evaluation, Items& items, const io::JsonDocument* assets,
                    const std::optional<TargetFramework>& framework, Compilation& compilation);

}  // namespace clrlayout::project
