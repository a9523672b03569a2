#pragma once

#include <span>

#include "layout/diagnostics/diagnostic.h"
#include "layout/report/formats/terminal.h"

namespace clrlayout::report {

/// `file:line:column: severity CODE: message`, then the source line with a caret, the platforms and the fix.
void writeDiagnostics(Terminal& terminal, std::span<const Diagnostic> diagnostics);

void writeError(Terminal& terminal, const InputError& error);

}  // namespace clrlayout::report
