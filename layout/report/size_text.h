#pragma once

#include <span>

#include "layout/analysis/storage_cost.h"
#include "layout/report/terminal.h"
#include "layout/workspace/workspace.h"

namespace clrlayout::report {

/// The text of `size`: a line for each platform, and then any costs.
void writeSizes(Terminal& terminal, const Workspace& workspace, std::span<const analysis::StorageCost> costs);

}  // namespace clrlayout::report
