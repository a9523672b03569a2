#pragma once

#include <string>

#include "layout/workspace/built/left_build.h"
#include "layout/workspace/linking/input_files.h"

namespace clrlayout::built {

/// Says which of a build's references or source generators has changed since `left` was made, as in "Lib/Point.cs has
/// changed". It is empty if none has.
std::string findChangedReference(InputFiles& files, const project::Programs& programs, const project::Build& build,
                                 Platform platform, const LeftBuild& left);

}  // namespace clrlayout::built
