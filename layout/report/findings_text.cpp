#include "layout/report/diagnostics_text.h"
#include "layout/report/findings.h"

namespace clrlayout::report {

void writeFindingsText(Terminal& terminal, const check::Outcome& outcome) {
  writeDiagnostics(terminal, outcome.findings);
  if (!outcome.findings.empty()) terminal.endLine();
  terminal.line(summarize(outcome), outcome.fails() ? Style::Red : Style::Green);
  for (const std::string& note : outcome.notes) terminal.line(note, Style::Faint);
}

}  // namespace clrlayout::report
