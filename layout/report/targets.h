#pragma once

#include "layout/report/formats/terminal.h"

/// Every platform, with what its answers rest on.
namespace clrlayout::report {

void writeTargets(Terminal& terminal);
void writeTargetsJson(io::Sink& sink);

}  // namespace clrlayout::report
