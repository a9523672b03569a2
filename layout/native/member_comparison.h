#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "layout/native/compare/comparison.h"

namespace clrlayout::native {

/// What the comparisons of calls and of constants share: one C# member beside its C partner, on one platform.
struct MemberComparison {
  /// The full name of the type that declares it, with `+` before a nested type. A delegate is its own owner.
  std::string owner;
  /// The name of the method, field or constant. It is empty for a delegate.
  std::string member;
  SourceLocation location;
  std::string nativeName;
  Place nativePlace;
  Platform platform;
  /// A warning does not make this a mismatch.
  Verdict verdict = Verdict::Match;
  /// Why it was skipped.
  std::string reason;
  std::vector<Assumption> assumptions;
  bool isWaived = false;
  /// The type in whose source `location` lies. It is null for a local function among top-level statements.
  const TypeDecl* declaringType = nullptr;

  /// The comparisons of one member on all platforms have the same key. Overloads differ in their places.
  using Key = std::tuple<std::string_view, std::string_view, std::uint32_t>;
  Key key() const { return {owner, member, location.offset}; }

  std::string fullName() const { return owner.empty() || member.empty() ? owner + member : owner + '.' + member; }
};

}  // namespace clrlayout::native
