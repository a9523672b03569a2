#pragma once

#include <cstdint>
#include <string>

/// Makes up a program and an edit of it. Whether the edit matters follows from how it is made, so the tests that use
/// this do not depend on clrlayout's own judgement.
namespace clrlayout::test {

struct RandomEdit {
  /// The kind of edit, for a failure's message.
  std::string kind;
  /// Both sources declare the type Root.
  std::string before;
  std::string after;
  /// The baseline is for Root alone. Otherwise it is for every type.
  bool pinsOnlyRoot = false;
  std::string target;
  std::string runtime;
};

/// Gives an edit that changes Root's bytes, or what they mean.
RandomEdit makeBreakingEdit(std::uint32_t seed);

/// Gives an edit after which every stored or marshaled Root still means the same.
RandomEdit makeHarmlessEdit(std::uint32_t seed);

}  // namespace clrlayout::test
