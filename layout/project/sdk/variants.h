#pragma once

#include <string>
#include <vector>

#include "layout/project/msbuild/evaluation.h"

namespace clrlayout::project {

/// One way to build a project for a framework: what MSBuild is told, and the targets that the result is for.
struct Variant {
  GlobalProperties properties;
  std::vector<Target> targets;
  /// Set if the project has no platform for these targets, nor AnyCPU: those that it has, as in "Platforms x86;x64".
  std::string onlyPlatforms;
};

/// Each target gets the Platform of its architecture if the project has one, and its RuntimeIdentifier if a condition
/// asks for that. `plain` was told `given` and no more, and those stay as they are.
std::vector<Variant> chooseVariants(Evaluation& plain, const GlobalProperties& given);

}  // namespace clrlayout::project
