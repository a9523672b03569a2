#pragma once

#include "layout/config/configuration.h"
#include "layout/optimize/guards/guards.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout::check {

/// Tells the guards of `optimize` which types `check` would fail on if their layout changed: those with a size or
/// offsets in the configuration, with a partner in its headers, or in its baseline. Throws InputError where the
/// headers or the baseline cannot be read.
void addPinnedTypes(optimize::GuardOptions& options, const Configuration& configuration, const Snapshot& snapshot);

/// Does the same for the types in the baseline file at `path`.
void addBaselineTypes(optimize::GuardOptions& options, const io::FileSystem& files, const std::string& path);

}  // namespace clrlayout::check
