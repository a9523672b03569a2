#pragma once

#include <span>
#include <string>
#include <vector>

#include "layout/workspace/linking/linked_programs.h"

namespace clrlayout {

/// Names the configuration that was read, and the way to ask for another, if the other would change one of `types`.
std::vector<std::string> describeConfigurations(std::span<const TypeEntry> types, LinkedPrograms& programs);

}  // namespace clrlayout
