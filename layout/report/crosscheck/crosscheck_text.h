#pragma once

#include "layout/native/crosscheck.h"
#include "layout/report/formats/terminal.h"

namespace clrlayout::report {

/// Writes the text of `crosscheck`: each type that differs or was skipped, with its cause, and then the counts.
void writeCrosscheck(Terminal& terminal, const native::CrosscheckResult& result, const Snapshot& snapshot);

}  // namespace clrlayout::report
