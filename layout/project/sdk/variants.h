#pragma once

#include <string>
#include <vector>

#include "layout/project/sdk/compilation.h"

namespace clrlayout::project {

/// One way to build a project for a framework: what MSBuild is told, and the targets that the result is for.
struct Variant {
  GlobalProperties properties;
  std::vector<Target> targets;
  /// If the project has neither AnyCPU nor a platform for these targets, this names those that it has, as in "Platforms
  /// x86;x64".
  std::string onlyPlatforms;
};

/// Groups all targets by the properties with which the project would be built for them.
///
/// A target gets the Platform of its architecture if the project has one, and its RuntimeIdentifier if a condition asks
/// for that. With <Platforms>AnyCPU;x64</Platforms> there are two variants: Platform=x64 for the x64 targets, and
/// Platform=AnyCPU for the rest. Most projects have a single variant, which sets nothing.
///
/// In a solution, a target gets what the solution's platform for its architecture, or else its default, is mapped to.
///
/// `initial` is the evaluation with the `given` properties alone. No variant overrides one that `request` names.
/// What could be chosen is added to `choices`.
std::vector<Variant> chooseVariants(Evaluation& initial, const GlobalProperties& given, const ProjectRequest& request,
                                    BuildChoices& choices);

}  // namespace clrlayout::project
