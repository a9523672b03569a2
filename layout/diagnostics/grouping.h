#pragma once

#include <span>
#include <vector>

#include "layout/diagnostics/diagnostic.h"

namespace clrlayout {

/// Shortens a list of diagnostics for a person to read. Those about what could not be read move to the end, where all
/// that one remedy cures become one. The worst severity of the list stays the same.
std::vector<Diagnostic> groupByRemedy(std::span<const Diagnostic> diagnostics);

/// Keeps only the first few of each kind that is about what could not be read. Unlike grouping, this leaves each
/// diagnostic its place, which the formats for code hosts need.
void foldRepeats(std::vector<Diagnostic>& findings);

}  // namespace clrlayout
