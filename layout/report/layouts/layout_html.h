#pragma once

#include <map>
#include <span>

#include "layout/report/pictures/html_page.h"

namespace clrlayout::report {

/// Shares findings out among the sheets of their types, so that each is shown once.
class FindingsByType {
 public:
  explicit FindingsByType(std::span<const Diagnostic> findings);

  std::vector<const Diagnostic*> take(const std::string& type);
  /// Lists the findings that no sheet has taken, in their original order.
  std::vector<const Diagnostic*> rest() const;

 private:
  std::map<std::string_view, std::vector<const Diagnostic*>> byType_;
};

/// Adds the tag "has errors", "has warnings" or "has notes" for each severity among the sheet's findings.
void tagByFindings(Sheet& sheet);

/// Adds a sheet for each of `types`, which are the snapshot's, with `findings` in place.
void addLayouts(HtmlPage& page, const Snapshot& snapshot, std::span<const TypeEntry> types,
                std::span<const Diagnostic> findings);

/// Writes the page of `show`.
void writeLayoutsHtml(io::Sink& sink, const Snapshot& snapshot, const RowOptions& options);

}  // namespace clrlayout::report
