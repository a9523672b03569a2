#pragma once

#include <span>
#include <string>

#include "layout/report/crosscheck/causes.h"
#include "layout/report/formats/terminal.h"

namespace clrlayout::report {

/// Writes the one line that says what a cause is, and which types it affects on which of the `checked` platforms.
void writeCauseLine(Terminal& terminal, const CrosscheckCause& cause, std::span<const Platform> checked);

/// Writes what follows that line when details are asked for.
void writeCauseDetails(Terminal& terminal, const CrosscheckCause& cause, std::span<const Platform> checked);

}  // namespace clrlayout::report
