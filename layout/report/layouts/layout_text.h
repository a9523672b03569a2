#pragma once

#include "layout/report/formats/terminal.h"
#include "layout/report/pictures/rows.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout::report {

/// Writes the text of `show`.
void writeLayouts(Terminal& terminal, const Snapshot& snapshot, const RowOptions& options);

/// Says why these platforms were chosen, and which of them are derived. Every text report ends with this.
void writePlatformNotes(Terminal& terminal, const Snapshot& snapshot);

}  // namespace clrlayout::report
