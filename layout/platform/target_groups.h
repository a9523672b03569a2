#pragma once

#include <span>
#include <string>

#include "layout/platform/platform.h"

namespace clrlayout {

/// Names some of the checked platforms as a person would, such as "64-bit Windows" or "macOS and linux-arm". A group
/// means those of its targets that were checked. The runtimes are named only where they make a difference.
std::string describeAsGroups(std::span<const Platform> chosen, std::span<const Platform> checked);

}  // namespace clrlayout
