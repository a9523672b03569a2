#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clrlayout::native {

struct IncludeLine {
  std::string name;
  /// It is `#include "name"`, which looks beside the including file first, and not `#include <name>`.
  bool isQuoted = false;
};

/// Lists what a header includes, under whatever `#if`. It passes over comments, and over names that macros give.
std::vector<IncludeLine> includeLinesOf(std::string_view text);

}  // namespace clrlayout::native
