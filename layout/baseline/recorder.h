#pragma once

#include <span>

#include "layout/baseline/baseline.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout::baseline {

/// Records `types`, which are the snapshot's, with the types inside them and the values of the enums that they mention.
Baseline recordLayouts(const Snapshot& snapshot, std::span<const TypeEntry> types);

}  // namespace clrlayout::baseline
