#pragma once

#include "layout/io/sink.h"
#include "layout/report/pictures/rows.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout::report {

/// Draws the snapshot's one type. Throws InputError if the snapshot has several, or one that is too large to draw.
void writeLayoutSvg(io::Sink& sink, const Snapshot& snapshot, const RowOptions& options);

}  // namespace clrlayout::report
