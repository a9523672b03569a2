#pragma once

#include <cstddef>
#include <span>
#include <string>

namespace clrlayout {

/// Writes "A, B, C and 4 more", with at most `most` names.
std::string listFirst(std::span<const std::string> names, std::size_t most);

}  // namespace clrlayout
