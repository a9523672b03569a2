#pragma once

#include "layout/io/sink.h"
#include "layout/report/pictures/rows.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout::report {

/// The byte maps of the snapshot's one type. Throws InputError if it has several, or one too large to draw.
void writeLayoutSvg(io::Sink& sink, const Snapshot& snapshot, const RowOptions& options);

}  // namespace clrlayout::report
