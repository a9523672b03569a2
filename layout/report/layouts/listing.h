#pragma once

#include <span>

#include "layout/analysis/ranking.h"
#include "layout/report/formats/terminal.h"

/// The formats of `list`.
namespace clrlayout::report {

/// The types of a snapshot that passed the filters, in their ranked order.
using Listing = std::span<const analysis::TypeFigures>;

void writeListing(Terminal& terminal, const Snapshot& snapshot, Listing types);
void writeListingMarkdown(io::Sink& sink, const Snapshot& snapshot, Listing types);
/// Follows RFC 4180, and writes no cell that a spreadsheet would take for a formula.
void writeListingCsv(io::Sink& sink, Listing types);
/// Follows schemas/list.schema.json.
void writeListingJson(io::Sink& sink, const Snapshot& snapshot, Listing types);

/// Gives "24", or "16-24" where the size depends on the platform.
std::string describeSize(const analysis::TypeFigures& type);

}  // namespace clrlayout::report
