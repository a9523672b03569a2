#pragma once

#include <string>

#include "layout/baseline/versions.h"
#include "layout/check/outcome.h"
#include "layout/report/formats/terminal.h"

/// The reports of `diff`. Each format has a file of its own.
namespace clrlayout::report {

void writeDiffText(Terminal& terminal, const baseline::Versions& versions);
/// Writes the document that schemas/diff.schema.json describes.
void writeDiffJson(io::Sink& sink, const baseline::Versions& versions);
void writeDiffMarkdown(io::Sink& sink, const baseline::Versions& versions);

/// Gives a finding for each type that differs, for the formats of `check`.
check::Outcome outcomeOf(const baseline::Versions& versions);

/// Gives a line such as "Compared 12 types for all targets on net10.0: 1 changed, 2 added."
std::string summarize(const baseline::Diff& diff);

/// Gives a line for each change, and only one for a long run of moves. A type that one side lacks gets its size.
std::vector<std::string> linesOf(const baseline::VariantDiff& variant);

}  // namespace clrlayout::report
