#include "tool/findings_output.h"

#include "layout/report/findings/findings.h"

namespace clrlayout::tool {

std::vector<std::string> findingsFormats() {
  return {"sarif", "github", "msbuild", "junit", "markdown", "html"};
}

void writeFindings(Output& output, const check::Outcome& outcome) {
  if (output.format == "json") {
    report::writeFindingsJson(output.sink(), outcome);
  } else if (output.format == "sarif") {
    report::writeFindingsSarif(output.sink(), outcome, CLRLAYOUT_VERSION);
  } else if (output.format == "github") {
    report::writeFindingsGitHub(output.sink(), outcome);
  } else if (output.format == "msbuild") {
    report::writeFindingsMsBuild(output.sink(), outcome);
  } else if (output.format == "junit") {
    report::writeFindingsJUnit(output.sink(), outcome);
  } else if (output.format == "markdown") {
    report::writeFindingsMarkdown(output.sink(), outcome);
  } else {
    report::writeFindingsText(output.terminal(), outcome);
  }
}

}  // namespace clrlayout::tool
