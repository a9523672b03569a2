#include <fmt/core.h>

#include "layout/io/text.h"
#include "layout/report/findings.h"

namespace clrlayout::report {
namespace {

/// `text` is printable, but for line ends.
std::string escapeForJUnit(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool isSpecial = std::string_view("<>&\"'\n").find(c) != std::string_view::npos;
    escaped += isSpecial ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
    // XML has no way to write U+FFFE and U+FFFF.
    if (escaped.ends_with("\xEF\xBF\xBE") || escaped.ends_with("\xEF\xBF\xBF")) escaped.back() = '\xBD';
  }
  return escaped;
}

void writeTestCase(io::Sink& sink, const Diagnostic& finding, bool fails) {
  const auto attribute = [](std::string_view text) { return escapeForJUnit(toPrintable(text)); };
  const std::string place = toString(finding.location);
  sink.write(fmt::format(R"(    <testcase classname="{}" name="{} {}{}")",
                         attribute(finding.type.empty() ? "clrlayout" : finding.type), finding.code.id,
                         finding.code.name, place.empty() ? "" : " at " + attribute(place)));
  if (finding.location.file != nullptr)
    sink.write(fmt::format(R"( file="{}")", attribute(finding.location.file->path)));
  if (finding.location.hasLine()) sink.write(fmt::format(R"( line="{}")", positionOf(finding.location).line));
  const std::string body =
      escapeForJUnit(fmt::format("{}: {}", nameOf(finding.severity), describeInFull(finding, "\n")));
  sink.write(fails ? fmt::format(">\n      <failure type=\"{}\" message=\"{}\">{}</failure>\n", finding.code.id,
                                 attribute(finding.message), body)
                   : fmt::format(">\n      <system-out>{}</system-out>\n", body));
  sink.write("    </testcase>\n");
}

}  // namespace

void writeFindingsJUnit(io::Sink& sink, const check::Outcome& outcome) {
  const auto failures =
      std::ranges::count_if(outcome.findings, [&](const Diagnostic& f) { return outcome.failsOn(f); });
  const std::string counts =
      fmt::format(R"(name="clrlayout" tests="{}" failures="{}" errors="0")", outcome.findings.size() + 1, failures);
  sink.write(fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n", counts));
  // Many CI systems take a report without tests for a broken one.
  sink.write(
      fmt::format("    <testcase classname=\"clrlayout\" name=\"inputs are read\">\n"
                  "      <system-out>{}</system-out>\n    </testcase>\n",
                  escapeForJUnit(summarize(outcome))));
  for (const Diagnostic& finding : outcome.findings) writeTestCase(sink, finding, outcome.failsOn(finding));
  sink.write("  </testsuite>\n</testsuites>\n");
}

}  // namespace clrlayout::report
