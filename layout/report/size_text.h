#pragma once

#include "layout/report/terminal.h"
#include "layout/workspace/workspace.h"

namespace clrlayout::report {

/// The text of `size`: a line for each platform.
void writeSizes(Terminal& terminal, const Workspace& workspace);

}  // namespace clrlayout::report
