#pragma once

#include <compare>
#include <optional>
#include <string_view>

#include "layout/platform/platform.h"

namespace clrlayout::native {

/// What C code is compiled for. That is a target, except where a target has several ABIs in use.
struct Abi {
  Target target = Target::LinuxX64;
  /// The width of `time_t` where there is a choice, and 0 elsewhere.
  int timeBits = 0;
  /// In a browser, the version of Emscripten that the runtime is built with. C code must be built with the same.
  std::string_view emscripten;

  auto operator<=>(const Abi&) const = default;
};

/// `timeBits` is the user's choice, if any.
Abi abiOf(Platform platform, std::optional<int> timeBits);

Abi withOtherTimeBits(Abi abi);

/// Says which runtimes have the ABI's `time_t`, as in "as .NET 9 and later need".
std::string_view whoNeedsTimeBits(Abi abi);

}  // namespace clrlayout::native
