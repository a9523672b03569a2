#pragma once

#include "layout/io/sink.h"
#include "layout/report/rows.h"
#include "layout/workspace/workspace.h"

namespace clrlayout::report {

/// What the text of `show` says, as headings and tables.
void writeLayoutsMarkdown(io::Sink& sink, const Workspace& workspace, const RowOptions& options);

}  // namespace clrlayout::report
