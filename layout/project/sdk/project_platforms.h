#pragma once

#include <optional>
#include <span>

#include "layout/project/msbuild/evaluation.h"
#include "layout/project/programs.h"
#include "layout/project/sdk/target_framework.h"

namespace clrlayout::project {

/// Gives a build its runtime, its targets and the symbols of its framework, from the framework, the SDK, the runtime
/// identifiers, PlatformTarget and PublishAot. `wanted` are the targets that the evaluation stands for. The result is
/// the framework, if the project names one that is known.
std::optional<TargetFramework> readPlatforms(Evaluation& evaluation, std::span<const Target> wanted, Build& build);

}  // namespace clrlayout::project
