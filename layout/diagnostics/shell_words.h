#pragma once

#include <string>

namespace clrlayout {

/// Quotes a word, if it needs that, for the shells of the system that this program runs on.
std::string quotedForShell(const std::string& word);

}  // namespace clrlayout
