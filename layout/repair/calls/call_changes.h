#pragma once

#include "layout/repair/change.h"
#include "layout/repair/source/workbench.h"

namespace clrlayout::repair {

/// Proposes the edits for one difference of a P/Invoke, a callback or a COM method. Throws Declined.
Change changeForCall(Workbench& bench, const native::Discrepancy& discrepancy);

}  // namespace clrlayout::repair
