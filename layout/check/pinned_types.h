#pragma once

#include <vector>

#include "layout/config/configuration.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout::check {

/// The types whose exact layout the configuration asks for: by a size or offsets, or by having a partner in its
/// headers. Throws InputError where those headers cannot be read.
std::vector<const TypeDecl*> typesPinnedBy(const Configuration& configuration, const Snapshot& snapshot);

}  // namespace clrlayout::check
