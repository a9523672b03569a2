#pragma once

#include <span>
#include <string>

namespace clrlayout::tool {

/// Throws InputError if a report that is written to `file` would take the place of something that the user keeps: one
/// of the run's `inputs`, one of the `configured` files, or any other baseline or configuration.
/// Code that starts with `signature`, if there is one, is an earlier output of the same command and may be replaced.
void refuseToOverwrite(const std::string& file, std::span<const std::string> inputs,
                       std::span<const std::string> configured, std::string_view signature);

}  // namespace clrlayout::tool
