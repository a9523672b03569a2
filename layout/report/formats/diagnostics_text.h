#pragma once

#include <span>

#include "layout/diagnostics/diagnostic.h"
#include "layout/report/formats/terminal.h"

namespace clrlayout::report {

/// Writes `file:line:column: severity CODE: message` for each, and below it the source line with a caret, the
/// platforms, the notes and the fix.
void writeDiagnostics(Terminal& terminal, std::span<const Diagnostic> diagnostics);

void writeError(Terminal& terminal, const InputError& error);

}  // namespace clrlayout::report
