#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "layout/native/clang/clang_part.h"
#include "layout/platform/platform.h"

namespace clrlayout::native {

/// How Clang is told to compile for a target, and where that target's system headers are.
struct Toolchain {
  std::vector<std::string> arguments;
  /// The files of the host's C library, which Clang must not see when it compiles for another target.
  std::vector<std::string> hiddenPaths;
  /// Tells the user where the system headers come from, as in "mingw-w64".
  std::string systemHeaders;
};

/// Where the host keeps its headers.
inline constexpr std::string_view kHostHeaders = "/usr/include";

/// Gives an argument such as "--target=i686-pc-windows-msvc".
std::string targetArgument(Target target);

/// Takes the first of these that there is: a sysroot in `userArguments`, the host's own headers for the host, Debian's
/// headers for cross-compiling, and the stand-ins.
Toolchain toolchainFor(Target target, const std::vector<std::string>& userArguments, const LoadedClang& clang);

}  // namespace clrlayout::native
