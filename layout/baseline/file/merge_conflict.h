#pragma once

#include <optional>

#include "layout/baseline/baseline.h"

namespace clrlayout::baseline {

/// The two versions of a file in which Git has left conflict markers.
struct MergeConflict {
  /// In each, the markers and the other side's lines are blank, so that an error points at the right line.
  SourceFile ours;
  SourceFile theirs;
  /// The first marker.
  SourceLocation location;
};

std::optional<MergeConflict> findMergeConflict(const SourceFile& file);

/// Gives every platform and type of either side. A layout on which the sides disagree is marked as damaged.
Baseline uniteSides(const Baseline& ours, const Baseline& theirs);

}  // namespace clrlayout::baseline
