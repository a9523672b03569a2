#pragma once

#include "layout/repair/repairs.h"
#include "layout/report/formats/terminal.h"

namespace clrlayout::report {

/// Says what `--write` has changed, or what the patch would: each subject with its changes or with the reason why it is
/// left, the types that callers may have to follow, and the totals.
void writeRepairs(Terminal& terminal, const repair::Repairs& repairs, bool isWritten);

}  // namespace clrlayout::report
