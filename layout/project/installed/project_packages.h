#pragma once

#include "layout/io/json_document.h"
#include "layout/project/msbuild/items.h"
#include "layout/project/programs.h"
#include "layout/project/sdk/packages.h"

namespace clrlayout::project {

/// Finds a project's packages: those that `assets` lists if it was restored with the references that it has now, and
/// otherwise those in NuGet's cache. It also sets the build's shared frameworks, which packages may add to.
RestoredPackages findPackages(Evaluation& evaluation, Items& items, const io::JsonDocument* assets,
                              const TargetFramework& framework, Build& build);

}  // namespace clrlayout::project
