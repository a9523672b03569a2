#pragma once

#include <vector>

#include "layout/baseline/diff.h"
#include "layout/diagnostics/diagnostic.h"

namespace clrlayout::check {

/// Gives the finding about one type of `diff`, without a fix. `oldFile` locates a type that is gone.
Diagnostic findingOf(const baseline::TypeDiff& type, const baseline::Diff& diff, SourceLocation oldFile);

/// Gives the findings of a comparison with the baseline in `file`.
std::vector<Diagnostic> baselineFindings(const baseline::Diff& diff, SourceLocation file);

}  // namespace clrlayout::check
