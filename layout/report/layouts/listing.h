#pragma once

#include <span>

#include "layout/analysis/ranking.h"
#include "layout/report/formats/terminal.h"

/// The formats of `list`. `types` are some of the snapshot's.
namespace clrlayout::report {

using Listing = std::span<const analysis::TypeFigures>;

void writeListing(Terminal& terminal, const Snapshot& snapshot, Listing types);
void writeListingMarkdown(io::Sink& sink, const Snapshot& snapshot, Listing types);
/// RFC 4180, with no cell that a spreadsheet would take for a formula.
void writeListingCsv(io::Sink& sink, Listing types);
/// As schemas/list.schema.json describes it.
void writeListingJson(io::Sink& sink, const Snapshot& snapshot, Listing types);

/// "24", or "16-24" where it depends on the platform.
std::string describeSize(const analysis::TypeFigures& type);

}  // namespace clrlayout::report
