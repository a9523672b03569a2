#pragma once

#include "layout/io/sink.h"
#include "layout/report/rows.h"
#include "layout/workspace/workspace.h"

namespace clrlayout::report {

/// The byte maps of the workspace's one type. Throws InputError if it has several, or one too large to draw.
void writeLayoutSvg(io::Sink& sink, const Workspace& workspace, const RowOptions& options);

}  // namespace clrlayout::report
