#pragma once

#include <span>
#include <string>

#include "layout/project/installed/package_graph.h"

namespace clrlayout::project {

/// Writes what project.assets.json would say of these packages, for the one framework called `name`. A project is then
/// read in the same way before and after a restore. The packages that are not in the cache are left out.
std::string describeAssets(FileTree& tree, std::span<const ChosenPackage> packages, std::string_view name,
                           const TargetFramework& framework);

}  // namespace clrlayout::project
