#include "tool/findings_output.h"

#include <algorithm>

#include "layout/report/findings/findings_formats.h"
#include "layout/support/invariant.h"

namespace clrlayout::tool {

std::vector<std::string> findingsFormats() {
  static_assert(report::kFindingsFormats[0].name == "text" && report::kFindingsFormats[1].name == "json");
  std::vector<std::string> names;
  for (const report::FindingsFormat& format : std::span(report::kFindingsFormats).subspan(2)) {
    names.emplace_back(format.name);
  }
  names.emplace_back("html");
  return names;
}

void writeFindings(Output& output, const check::Outcome& outcome, std::span<const std::string> inputs) {
  const auto format = std::ranges::find(report::kFindingsFormats, output.format, &report::FindingsFormat::name);
  invariant(format != report::kFindingsFormats.end(), "--format takes only the names in the table");
  format->write(output.sink(), {.outcome = outcome,
                                .files = io::disk(),
                                .inputs = inputs,
                                .toolVersion = CLRLAYOUT_VERSION,
                                .colour = output.terminal().colour()});
}

}  // namespace clrlayout::tool
