#pragma once

#include <span>

#include "layout/analysis/storage_cost.h"
#include "layout/io/sink.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout::report {

/// Writes the JSON of `show` and `size`, as schemas/layouts.schema.json describes it.
void writeLayoutsJson(io::Sink& sink, const Snapshot& snapshot, std::span<const analysis::StorageCost> costs = {});

}  // namespace clrlayout::report
