#pragma once

#include <span>
#include <string>
#include <vector>

#include "layout/platform/platform.h"

/// Reads platforms as the user names them. Each value may be a list with commas, or `all`. A name that is not modelled
/// throws an InputError, which suggests the nearest platform that is.
namespace clrlayout {

std::vector<Target> parseTargets(std::span<const std::string> values);
std::vector<Runtime> parseRuntimes(std::span<const std::string> values);

/// Tells whether `all` is among the names.
bool namesAll(std::span<const std::string> values);

/// These read a list that narrows what is chosen otherwise, in which `all` leaves nothing out, and so gives no names.
std::vector<Target> parseTargetFilter(std::span<const std::string> values);
std::vector<Runtime> parseRuntimeFilter(std::span<const std::string> values);

}  // namespace clrlayout
