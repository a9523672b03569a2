#pragma once

#include <span>

#include "layout/platform/platform.h"
#include "layout/report/formats/terminal.h"

/// What `targets` prints: the platforms, and the evidence for their answers.
namespace clrlayout::report {

/// Fits all platforms on one screen, by naming together the runtimes and the targets that have the same evidence.
void writeTargetsSummary(Terminal& terminal, std::span<const Platform> platforms);
/// Writes a row for each platform, with its release and with how it was measured or what it is derived from.
void writeTargetsTable(Terminal& terminal, std::span<const Platform> platforms);
void writeTargetsJson(io::Sink& sink, std::span<const Platform> platforms);

}  // namespace clrlayout::report
