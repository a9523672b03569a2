#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "layout/csharp/syntax/syntax.h"

namespace clrlayout::csharp {

/// What the parser saw that bears on how far an error reaches.
struct Damage {
  /// This is the innermost brace that is never closed, or the first one that closes nothing.
  std::optional<SyntaxError> unbalancedBrace;
  /// Types that are never closed, or that are followed by what looks like more of their members.
  std::vector<std::uint32_t> illEndedTypes;
  /// Using directives and global attributes, on which every type of the file rests.
  std::vector<Span> fileWide;
};

/// Sets `error` in each type that rests on a broken part of the file.
void assessDamage(SyntaxTree& tree, const Damage& damage);

}  // namespace clrlayout::csharp
