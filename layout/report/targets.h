#pragma once

#include "layout/report/formats/terminal.h"

/// What `targets` prints: every platform, and the evidence for its answers.
namespace clrlayout::report {

void writeTargets(Terminal& terminal);
void writeTargetsJson(io::Sink& sink);

}  // namespace clrlayout::report
