#pragma once

#include "layout/io/sink.h"
#include "layout/report/pictures/rows.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout::report {

/// Writes what the text of `show` says, as headings and tables.
void writeLayoutsMarkdown(io::Sink& sink, const Snapshot& snapshot, const RowOptions& options);

}  // namespace clrlayout::report
