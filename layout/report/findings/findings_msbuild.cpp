#include <fmt/core.h>

#include "layout/report/findings/findings_formats.h"
#include "layout/support/text.h"

namespace clrlayout::report {

void writeFindingsMsBuild(io::Sink& sink, const FindingsReport& report) {
  for (const Diagnostic& finding : report.outcome.findings) {
    std::string origin = finding.location.file != nullptr ? toPrintable(finding.location.file->path) : "clrlayout";
    if (const SourcePosition position = positionOf(finding.location); position.line > 0) {
      origin += fmt::format("({},{})", position.line, position.column);
    }
    // MSBuild knows errors and warnings, and logs any other line as a message.
    sink.write(fmt::format("{}: {} {}: {}\n", origin,
                           finding.severity == Severity::Note ? "info" : nameOf(finding.severity),
                           ruleOf(finding.code).id, describeInFull(finding, ". ")));
  }
}

}  // namespace clrlayout::report
