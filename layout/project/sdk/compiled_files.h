#pragma once

#include "layout/project/msbuild/items.h"
#include "layout/project/programs.h"

namespace clrlayout::project {

/// Gives `build` the files that the project compiles or may compile.
void readSources(Evaluation& evaluation, Items& items, Build& build);

/// Gives the entry of a build's `unevaluated` for one cause, and adds it if need be.
csharp::Alternative& alternativeFor(const Unevaluated& cause, Build& build);

}  // namespace clrlayout::project
