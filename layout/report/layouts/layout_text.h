#pragma once

#include "layout/report/formats/terminal.h"
#include "layout/report/pictures/rows.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout::report {

/// The text of `show`.
void writeLayouts(Terminal& terminal, const Snapshot& snapshot, const RowOptions& options);

/// Why these platforms, and which of them are derived. Every text report ends with it.
void writePlatformNotes(Terminal& terminal, const Snapshot& snapshot);

}  // namespace clrlayout::report
