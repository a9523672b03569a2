#include <fmt/core.h>

#include "layout/report/findings/findings_formats.h"
#include "layout/report/findings/repository_paths.h"
#include "layout/report/formats/markdown.h"
#include "layout/support/text.h"

namespace clrlayout::report {

void writeFindingsMarkdown(io::Sink& sink, const FindingsReport& report) {
  const check::Outcome& outcome = report.outcome;
  std::string text =
      fmt::format("### clrlayout: {}\n\n{}\n", outcome.fails() ? "failed" : "passed", summarize(outcome));
  if (!outcome.findings.empty()) text += "\n| Severity | Rule | Where | Finding |\n| --- | --- | --- | --- |\n";

  RepositoryPaths paths(report.files);
  std::int64_t left = std::ssize(outcome.findings);
  for (const Diagnostic* finding : worstFirst(outcome)) {
    std::string place = markdown::text(paths.of(finding->location));
    if (finding->location.hasLine()) place += fmt::format(":{}", positionOf(finding->location).line);
    std::string row = fmt::format("| {} | {} {} | {} | {}", nameOf(finding->severity), ruleOf(finding->code).id,
                                  ruleOf(finding->code).name, place, markdown::text(finding->message));
    if (!finding->platforms.empty()) row += "<br>For: " + describePlatforms(finding->platforms);
    if (!finding->fix.description.empty()) row += "<br>Fix: " + markdown::text(finding->fix.description);
    if (text.size() + row.size() > kCommentBytes) break;
    text += row + " |\n";
    --left;
  }
  if (left > 0) text += fmt::format("\n{} left out, to fit a comment.\n", counted(left, "more finding"));
  sink.write(text);
}

}  // namespace clrlayout::report
