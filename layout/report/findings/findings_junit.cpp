#include <fmt/core.h>

#include "layout/report/findings/findings_formats.h"
#include "layout/report/findings/fingerprints.h"
#include "layout/report/formats/xml_text.h"

namespace clrlayout::report {
namespace {

void writeTestCase(io::Sink& sink, const Diagnostic& finding, std::string_view name, bool fails) {
  sink.write(fmt::format(R"(    <testcase classname="{}" name="{}")",
                         xmlText(finding.type.empty() ? "clrlayout" : finding.type), xmlText(name)));
  if (finding.location.file != nullptr) sink.write(fmt::format(R"( file="{}")", xmlText(finding.location.file->path)));
  if (finding.location.hasLine()) sink.write(fmt::format(R"( line="{}")", positionOf(finding.location).line));
  const std::string body = xmlText(fmt::format("{}: {}", nameOf(finding.severity), describeInFull(finding, ". ")));
  sink.write(fails ? fmt::format(">\n      <failure type=\"{}\" message=\"{}\">{}</failure>\n", ruleOf(finding.code).id,
                                 xmlText(finding.message), body)
                   : fmt::format(">\n      <system-out>{}</system-out>\n", body));
  sink.write("    </testcase>\n");
}

}  // namespace

void writeFindingsJUnit(io::Sink& sink, const FindingsReport& report) {
  const check::Outcome& outcome = report.outcome;
  const auto failures =
      std::ranges::count_if(outcome.findings, [&](const Diagnostic& f) { return outcome.failsOn(f); });
  const std::string counts =
      fmt::format(R"(name="clrlayout" tests="{}" failures="{}" errors="0")", outcome.findings.size() + 1, failures);
  sink.write(fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n", counts));
  // Many CI systems take a report without tests for a broken one.
  sink.write(
      fmt::format("    <testcase classname=\"clrlayout\" name=\"inputs are read\">\n"
                  "      <system-out>{}</system-out>\n    </testcase>\n",
                  xmlText(summarize(outcome))));
  RepositoryPaths paths(report.files);
  StableNames names(paths);
  for (const Diagnostic& finding : outcome.findings) {
    writeTestCase(sink, finding, names.next(finding), outcome.failsOn(finding));
  }
  sink.write("  </testsuite>\n</testsuites>\n");
}

}  // namespace clrlayout::report
