#include <fmt/core.h>

#include <algorithm>

#include "layout/report/findings/findings_formats.h"
#include "layout/report/findings/repository_paths.h"
#include "layout/support/text.h"

namespace clrlayout::report {
namespace {

bool endsCommandMessage(char c) {
  return c == '%' || c == '\r' || c == '\n';
}

bool endsCommandProperty(char c) {
  return endsCommandMessage(c) || c == ':' || c == ',';
}

/// An annotation ends at the range's last character. GitHub allows columns only where the range is within one line.
std::string annotationRangeOf(SourceLocation location) {
  const SourcePosition start = positionOf(location);
  if (location.length == 0) return fmt::format("line={},col={},", start.line, start.column);
  const int lastLine = positionOf({location.file, location.offset + location.length - 1}).line;
  if (lastLine > start.line) return fmt::format("line={},endLine={},", start.line, lastLine);
  const SourcePosition end = positionOf({location.file, location.offset + location.length});
  const int lastColumn = (end.line == start.line ? end : endOfLine(location)).column - 1;
  return fmt::format("line={},col={},endColumn={},", start.line, start.column, std::max(lastColumn, start.column));
}

}  // namespace

void writeFindingsGitHub(io::Sink& sink, const FindingsReport& report) {
  RepositoryPaths paths(report.files);
  for (const Diagnostic& finding : report.outcome.findings) {
    std::string place;
    if (const std::string path = paths.of(finding.location); !path.empty()) {
      place = fmt::format("file={},", toPrintable(percentEncode(path, endsCommandProperty)));
      if (finding.location.hasLine()) place += annotationRangeOf(finding.location);
    }
    const Rule& rule = ruleOf(finding.code);
    sink.write(fmt::format("::{} {}title={} {}::{}\n",
                           finding.severity == Severity::Note ? "notice" : nameOf(finding.severity), place, rule.id,
                           rule.name, percentEncode(describeInFull(finding, "\n"), endsCommandMessage)));
  }
  sink.write(summarize(report.outcome) + '\n');
}

}  // namespace clrlayout::report
