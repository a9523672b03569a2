#pragma once

#include "layout/repair/change.h"
#include "layout/repair/source/workbench.h"

namespace clrlayout::repair {

/// Proposes the edit that gives an enum member or a `const` field its right value. Throws Declined.
Change changeForConstant(Workbench& bench, const native::Discrepancy& discrepancy);

}  // namespace clrlayout::repair
