#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "layout/platform/platform.h"

namespace clrlayout::native {

/// How Clang is told to compile for a target, and where that target's system headers are.
struct Toolchain {
  std::vector<std::string> arguments;
  /// The host's C library, where that is not the target's.
  std::vector<std::string> hiddenPaths;
  /// Where they come from: "mingw-w64".
  std::string systemHeaders;
};

/// Where the host keeps its headers.
inline constexpr std::string_view kHostHeaders = "/usr/include";

/// "--target=i686-pc-windows-msvc"
std::string targetArgument(Target target);

/// `userArguments` may name a sysroot or turn the system's headers off.
Toolchain toolchainFor(Target target, const std::vector<std::string>& userArguments, const std::string& standIns);

}  // namespace clrlayout::native
