#pragma once

#include "layout/baseline/diff.h"

namespace clrlayout::check {

/// One finding about a type that differs, without a fix. `oldFile` locates a type that is gone.
Diagnostic findingOf(const baseline::TypeDiff& type, SourceLocation oldFile);

/// The findings of a comparison with the baseline in `file`.
std::vector<Diagnostic> baselineFindings(const baseline::Diff& diff, SourceLocation file);

}  // namespace clrlayout::check
