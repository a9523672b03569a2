#pragma once

#include <span>

#include "layout/analysis/storage_cost.h"
#include "layout/report/formats/terminal.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout::report {

/// Writes the text of `size`: a line for each platform, and then any costs.
void writeSizes(Terminal& terminal, const Snapshot& snapshot, std::span<const analysis::StorageCost> costs);

}  // namespace clrlayout::report
