#pragma once

#include <span>

#include "layout/baseline/baseline.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout::baseline {

/// Records `types`, which are the snapshot's, and the types inside them.
Baseline recordLayouts(const Snapshot& snapshot, std::span<const TypeEntry> types);

}  // namespace clrlayout::baseline
