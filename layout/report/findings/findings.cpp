#include "layout/report/findings/findings.h"

#include <fmt/format.h>

#include "layout/io/file_handle.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::report {

std::string summarize(const check::Outcome& outcome) {
  std::vector<std::string> counts;
  for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
    if (outcome.count(severity) > 0) counts.push_back(counted(outcome.count(severity), nameOf(severity)));
  }
  if (counts.empty()) counts.emplace_back("no findings");
  if (outcome.suppressedCount > 0) counts.push_back(withThousands(outcome.suppressedCount) + " suppressed");
  const bool failsByWarning = outcome.fails() && outcome.count(Severity::Error) == 0;
  return fmt::format("Checked {} for {}: {}.{}", counted(outcome.typeCount, "type"),
                     describePlatforms(outcome.platforms), fmt::join(counts, ", "),
                     failsByWarning ? " Warnings fail this gate." : "");
}

std::string describeInFull(const Diagnostic& finding, std::string_view separator) {
  std::string text = toPrintable(finding.message);
  if (!finding.platforms.empty()) text += fmt::format("{}For: {}", separator, describePlatforms(finding.platforms));
  if (!finding.fix.description.empty())
    text += fmt::format("{}Fix: {}", separator, toPrintable(finding.fix.description));
  return text;
}

RepositoryPaths::RepositoryPaths(const check::Outcome& outcome) : here_(io::toUtf8(std::filesystem::current_path())) {
  std::optional<std::string> common;
  for (const Diagnostic& finding : outcome.findings) {
    if (finding.location.file == nullptr) continue;
    const std::string path = resolvePath(here_, finding.location.file->path);
    if (!common) common = parentOf(path);
    while (!isWithin(path, *common) && parentOf(*common) != *common) {
      common = std::string(parentOf(*common));
    }
  }
  root_ = !common || isWithin(*common, here_) ? here_ : *common;
  for (std::string_view folder = root_; parentOf(folder) != folder; folder = parentOf(folder)) {
    std::error_code ignored;
    if (std::filesystem::exists(io::toPath(childPath(folder, ".git")), ignored)) {
      root_.resize(folder.size());
      break;
    }
  }
}

std::string RepositoryPaths::of(const SourceFile& file) const {
  return relativePath(resolvePath(here_, file.path), root_);
}

}  // namespace clrlayout::report
