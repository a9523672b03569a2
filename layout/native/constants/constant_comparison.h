#pragma once

#include <optional>
#include <string>
#include <vector>

#include "layout/model/module.h"
#include "layout/native/compare/comparison.h"

namespace clrlayout::native {

/// One enum member or `const` field beside its enumerator or macro, on one platform.
struct ConstantComparison {
  /// The full name of the enum or class, with `+` before a nested type.
  std::string owner;
  std::string member;
  SourceLocation location;
  std::string nativeName;
  Place nativePlace;
  Platform platform;
  Verdict verdict = Verdict::Match;
  /// Why it was skipped.
  std::string reason;
  /// Each is absent where that side's value is not known.
  std::optional<ConstantValue> value;
  std::optional<ConstantValue> nativeValue;
  /// These are set for a mismatch. The message does not name the member.
  std::string message;
  std::string fix;
  std::vector<Assumption> assumptions;
  bool isWaived = false;
  /// The same as `nativeValue`, with the width of its C type.
  CInteger nativeInteger;

  std::string fullName() const { return owner + '.' + member; }
};

}  // namespace clrlayout::native
