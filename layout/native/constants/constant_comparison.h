#pragma once

#include <optional>
#include <string>

#include "layout/model/module.h"
#include "layout/native/member_comparison.h"

namespace clrlayout::native {

/// One enum member or `const` field beside its enumerator or macro, on one platform.
struct ConstantComparison : MemberComparison {
  /// Each is absent where that side's value is not known.
  std::optional<ConstantValue> value;
  std::optional<ConstantValue> nativeValue;
  /// These are set for a mismatch. The message does not name the member.
  std::string message;
  std::string fix;
  /// What `fix` puts into words: the value that is right on every platform. Its type is wider than the declared one
  /// where that cannot hold it. It is absent where the platforms have different values.
  std::optional<ConstantValue> rightValue;
  /// The same as `nativeValue`, with the width of its C type.
  CInteger nativeInteger;
};

}  // namespace clrlayout::native
