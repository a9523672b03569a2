#pragma once

#include <span>
#include <string>
#include <vector>

#include "layout/platform/platform.h"

/// Platforms as the user names them. Each value may be a comma list or `all`. A name that is not modelled throws
/// InputError, with the nearest one that is.
namespace clrlayout {

std::vector<Target> parseTargets(std::span<const std::string> values);
std::vector<Runtime> parseRuntimes(std::span<const std::string> values);

bool namesAll(std::span<const std::string> values);

}  // namespace clrlayout
