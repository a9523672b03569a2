#pragma once

#include <string>

#include "layout/baseline/versions.h"
#include "layout/check/outcome.h"
#include "layout/report/formats/terminal.h"

/// What `diff` found, a file for each format.
namespace clrlayout::report {

void writeDiffText(Terminal& terminal, const baseline::Versions& versions);
/// As schemas/diff.schema.json describes it.
void writeDiffJson(io::Sink& sink, const baseline::Versions& versions);
void writeDiffMarkdown(io::Sink& sink, const baseline::Versions& versions);

/// A finding for each type that differs, for the formats of `check`.
check::Outcome outcomeOf(const baseline::Versions& versions);

/// "Compared 12 types for all targets on net10.0: 1 changed, 2 added."
std::string summarize(const baseline::Diff& diff);

/// A line for each change, but one for a long run of moves. For a type on one side only, its size.
std::vector<std::string> linesOf(const baseline::VariantDiff& variant);

/// The name, with the program if two declare it.
std::string titleOf(const baseline::TypeDiff& type);

}  // namespace clrlayout::report
