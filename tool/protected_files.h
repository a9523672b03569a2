#pragma once

#include <span>
#include <string>

namespace clrlayout::tool {

/// Throws InputError if a report that is written to `file` would take the place of something that the user keeps: one
/// of the run's `inputs`, one of the `configured` files, or any other baseline or configuration.
void refuseToOverwrite(const std::string& file, std::span<const std::string> inputs,
                       std::span<const std::string> configured);

}  // namespace clrlayout::tool
