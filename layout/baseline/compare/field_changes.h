#pragma once

#include <functional>
#include <vector>

#include "layout/baseline/baseline.h"
#include "layout/baseline/compare/change.h"

namespace clrlayout::baseline {

/// Adds to the list what has changed in a field other than its name and its offset.
using CompareContents =
    std::function<void(const RecordedField& before, const RecordedField& after, std::vector<Change>&)>;

/// Lists what happened to the fields between two layouts of a type, with causes before their consequences.
std::vector<Change> compareFields(const RecordedLayout& before, const RecordedLayout& after,
                                  const CompareContents& compareContents);

/// Begins a change to a field of the new layout.
Change changeTo(const RecordedField& field, Change::Kind kind);

}  // namespace clrlayout::baseline
