#pragma once

#include "layout/project/sdk/compilation.h"

namespace clrlayout::project {

/// Tells `build`, which `evaluation` has given under `settings`, how each other configuration differs from it.
void addOtherConfigurations(Evaluation& evaluation, const EvaluationSettings& settings, const ProjectRequest& request,
                            Build& build);

}  // namespace clrlayout::project
