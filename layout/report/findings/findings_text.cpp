#include "layout/report/findings/findings_formats.h"
#include "layout/report/formats/diagnostics_text.h"

namespace clrlayout::report {

void writeFindingsText(io::Sink& sink, const FindingsReport& report) {
  const check::Outcome& outcome = report.outcome;
  Terminal terminal(sink, report.colour);
  writeDiagnostics(terminal, outcome.findings);
  if (!outcome.findings.empty()) terminal.endLine();
  terminal.line(summarize(outcome), outcome.fails() ? Style::Red : Style::Green);
  for (const std::string& note : outcome.notes) terminal.line(note, Style::Faint);
}

}  // namespace clrlayout::report
