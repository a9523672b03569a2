#pragma once

#include <vector>

#include "layout/check/configuration.h"
#include "layout/workspace/workspace.h"

namespace clrlayout::check {

/// The types whose exact layout the configuration asks for: by a size or offsets, or by having a partner in its
/// headers. Throws InputError where those headers cannot be read.
std::vector<const TypeDecl*> typesPinnedBy(const Configuration& configuration, Workspace& workspace);

}  // namespace clrlayout::check
