#include "layout/report/findings/findings.h"

#include <fmt/format.h>

#include <algorithm>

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
  if (!finding.fix.description.empty()) {
    text += fmt::format("{}Fix: {}", separator, toPrintable(finding.fix.description));
  }
  return text;
}

std::vector<const Diagnostic*> worstFirst(const check::Outcome& outcome) {
  std::vector<const Diagnostic*> sorted;
  sorted.reserve(outcome.findings.size());
  for (const Diagnostic& finding : outcome.findings) sorted.push_back(&finding);
  std::ranges::stable_sort(sorted, std::greater<>(), &Diagnostic::severity);
  return sorted;
}

SourcePosition endOfLine(SourceLocation location) {
  const std::string& text = location.file->text;
  const std::size_t end = std::min(text.find_first_of("\r\n", location.offset), text.size());
  return positionOf({location.file, static_cast<std::uint32_t>(end)});
}

std::string percentEncode(std::string_view text, bool (*isSpecial)(char)) {
  std::string encoded;
  for (const char c : text) {
    if (isSpecial(c)) {
      encoded += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    } else {
      encoded += c;
    }
  }
  return encoded;
}

}  // namespace clrlayout::report
