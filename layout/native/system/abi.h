#pragma once

#include <compare>
#include <optional>

#include "layout/platform/platform.h"

namespace clrlayout::native {

/// What C code is compiled for. That is a target, except where a target has two ABIs in use.
struct Abi {
  Target target = Target::LinuxX64;
  /// The width of `time_t` where there is a choice, and 0 elsewhere.
  int timeBits = 0;

  auto operator<=>(const Abi&) const = default;
};

/// On 32-bit Arm Linux, .NET 9 and later run only where `time_t` has 64 bits, and earlier versions only where it has 32
/// (dotnet/core, "Add Y2038 statements"). `timeBits` is the user's choice, if any.
inline Abi abiOf(Platform platform, std::optional<int> timeBits) {
  const TargetInfo& target = infoOf(platform.target);
  if (target.os != OperatingSystem::Linux || target.pointerSize == 8) return {platform.target};
  return {platform.target, timeBits.value_or(dotNetVersionOf(platform.runtime).value_or(0) >= 9 ? 64 : 32)};
}

inline Abi withOtherTimeBits(Abi abi) {
  return {abi.target, abi.timeBits == 64 ? 32 : 64};
}

}  // namespace clrlayout::native
