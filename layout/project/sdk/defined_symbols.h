#pragma once

#include "layout/project/msbuild/items.h"
#include "layout/project/programs.h"

namespace clrlayout::project {

/// Gives `build` the `#if` symbols that the project defines, and those that it leaves off on purpose.
void readSymbols(Evaluation& evaluation, Items& items, Build& build);

}  // namespace clrlayout::project
