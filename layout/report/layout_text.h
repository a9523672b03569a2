#pragma once

#include "layout/report/rows.h"
#include "layout/report/terminal.h"
#include "layout/workspace/workspace.h"

namespace clrlayout::report {

/// The text of `show`.
void writeLayouts(Terminal& terminal, const Workspace& workspace, const RowOptions& options);

/// Why these platforms, and which of them are derived. Every text report ends with it.
void writePlatformNotes(Terminal& terminal, const Workspace& workspace);

}  // namespace clrlayout::report
