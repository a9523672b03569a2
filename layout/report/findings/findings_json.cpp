#include "layout/report/findings/findings_formats.h"
#include "layout/report/formats/diagnostics_json.h"

namespace clrlayout::report {

void writeFindingsJson(io::Sink& sink, const FindingsReport& report) {
  const check::Outcome& outcome = report.outcome;
  io::JsonWriter json(sink);
  beginDocument(json);
  json.key("passed").boolean(!outcome.fails());
  json.key("summary").beginObject(io::JsonWriter::Lines::One).key("types").number(outcome.typeCount);
  json.key("errors").number(outcome.count(Severity::Error)).key("warnings").number(outcome.count(Severity::Warning));
  json.key("notes").number(outcome.count(Severity::Note)).key("suppressed").number(outcome.suppressedCount).end();
  writePlatforms(json, outcome.platforms);
  writeDiagnostics(json, outcome.findings);
  writeStrings(json, "notes", outcome.notes);
  json.end();
}

}  // namespace clrlayout::report
