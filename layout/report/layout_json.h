#pragma once

#include "layout/io/sink.h"
#include "layout/workspace/workspace.h"

namespace clrlayout::report {

/// The JSON of `show` and `size`, as schemas/layouts.schema.json describes it.
void writeLayoutsJson(io::Sink& sink, const Workspace& workspace);

}  // namespace clrlayout::report
