#include <fmt/core.h>

#include "layout/report/findings/findings.h"
#include "layout/support/text.h"

namespace clrlayout::report {
namespace {

std::string percentEncode(std::string_view text, std::string_view special) {
  std::string encoded;
  for (const char c : text) {
    const bool isSpecial = special.find(c) != std::string_view::npos;
    encoded += isSpecial ? fmt::format("%{:02X}", static_cast<int>(c)) : std::string(1, c);
  }
  return toPrintable(encoded);
}

}  // namespace

void writeFindingsGitHub(io::Sink& sink, const check::Outcome& outcome) {
  constexpr std::string_view kInMessage = "%\r\n";
  constexpr std::string_view kInProperty = "%\r\n:,";
  const RepositoryPaths paths(outcome);
  for (const Diagnostic& finding : outcome.findings) {
    std::string place;
    if (finding.location.file != nullptr) {
      place = fmt::format("file={},", percentEncode(paths.of(*finding.location.file), kInProperty));
    }
    if (const SourcePosition position = positionOf(finding.location); position.line > 0) {
      place += fmt::format("line={},col={},", position.line, position.column);
    }
    sink.write(fmt::format(
        "::{} {}title={} {}::{}\n", finding.severity == Severity::Note ? "notice" : nameOf(finding.severity), place,
        ruleOf(finding.code).id, ruleOf(finding.code).name, percentEncode(describeInFull(finding, "\n"), kInMessage)));
  }
  sink.write(summarize(outcome) + '\n');
}

}  // namespace clrlayout::report
