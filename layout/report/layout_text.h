#pragma once

#include "layout/report/terminal.h"
#include "layout/workspace/workspace.h"

namespace clrlayout::report {

struct LayoutTextOptions {
  /// How many levels of nested structs to open.
  int depth = 0;
};

/// The text of `show`.
void writeLayouts(Terminal& terminal, const Workspace& workspace, const LayoutTextOptions& options);

/// Why these platforms, and which of them are derived. Every text report ends with it.
void writePlatformNotes(Terminal& terminal, const Workspace& workspace);

}  // namespace clrlayout::report
