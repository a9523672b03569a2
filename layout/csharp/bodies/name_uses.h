#pragma once

#include <string_view>
#include <vector>

#include "layout/csharp/syntax/syntax.h"

namespace clrlayout::csharp {

/// A place where a body uses a simple name for a value that comes from outside the member.
struct NameUse {
  std::uint32_t offset = 0;
  bool isEscaped = false;
  bool isInvoked = false;
  /// If the use is `name.Member`, this is that member.
  std::string_view accessedMember;
};

/// `nameof(x)` is an ordinary call where something of that name is in scope.
enum class Nameof : std::uint8_t { Operator, Member };

/// Finds the uses of `name` in a member's body. It leaves out those that a parameter or local hides, those in `nameof`,
/// and the same word as a member, label or type. Throws ReadFailure.
std::vector<NameUse> findOuterUses(const SourceText& source, const Member& member, std::string_view name,
                                   Nameof nameof);

}  // namespace clrlayout::csharp
