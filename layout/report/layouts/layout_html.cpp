#include "layout/report/layouts/layout_html.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/report/layouts/listing.h"
#include "layout/report/pictures/summary.h"

namespace clrlayout::report {

FindingsByType::FindingsByType(std::span<const Diagnostic> findings) {
  for (const Diagnostic& finding : findings) byType_[finding.type].push_back(&finding);
}

std::vector<const Diagnostic*> FindingsByType::take(const std::string& type) {
  auto taken = byType_.extract(type);
  return taken ? std::move(taken.mapped()) : std::vector<const Diagnostic*>{};
}

std::vector<const Diagnostic*> FindingsByType::rest() const {
  std::vector<const Diagnostic*> all;
  for (const auto& entry : byType_) all.insert(all.end(), entry.second.begin(), entry.second.end());
  std::ranges::sort(all);
  return all;
}

void tagByFindings(Sheet& sheet) {
  for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
    if (std::ranges::count(sheet.findings, severity, &Diagnostic::severity) > 0) {
      sheet.tags.push_back(fmt::format("has {}s", nameOf(severity)));
    }
  }
}

void addLayouts(HtmlPage& page, const Snapshot& snapshot, std::span<const TypeEntry> types,
                std::span<const Diagnostic> findings) {
  analysis::SizeAdvisor advisor(snapshot);
  FindingsByType byType(findings);
  for (const TypeEntry& entry : types) {
    // A finding names its type but not its program. Where two programs declare the type, the page shows the finding.
    Sheet sheet = sheetOf(entry, entry.program.empty() ? byType.take(entry.name) : std::vector<const Diagnostic*>{});
    const analysis::TypeFigures figures = analysis::figuresOf(entry, advisor);
    sheet.sizeText = figures.isLaidOut() ? describeSize(figures) : "-";
    sheet.size = figures.size;
    sheet.wasted = figures.padding;
    if (figures.differsByPlatform) sheet.tags.emplace_back("differs by platform");
    if (figures.isLaidOut() && !figures.isBlittable) sheet.tags.emplace_back("not blittable");
    if (figures.error) sheet.tags.emplace_back(describe(*figures.error));
    if (figures.saving) {
      sheet.tags.emplace_back("could be smaller");
      sheet.advice.push_back("Another field order gives " + describe(*figures.saving));
    }
    tagByFindings(sheet);
    page.add(sheet);
  }
  page.findings = byType.rest();
}

void writeLayoutsHtml(io::Sink& sink, const Snapshot& snapshot, const RowOptions& options) {
  HtmlPage page;
  page.title = snapshot.types().size() == 1 ? "Layout of " + snapshot.types().front().title : "Memory layouts";
  page.summary = summarize(snapshot);
  page.depth = options.depth;
  if (options.cacheLine > 0) page.cacheLine = options.cacheLine;
  addLayouts(page, snapshot, snapshot.types(), snapshot.diagnostics());
  page.notes.push_back(fmt::format("For {}.", describePlatforms(snapshot.platforms())));
  page.notes.insert(page.notes.end(), snapshot.platformNotes().begin(), snapshot.platformNotes().end());
  page.write(sink);
}

}  // namespace clrlayout::report
