#pragma once

#include <string>
#include <vector>

namespace clrlayout::native {

/// Gives a package's compiler flags. It runs the program that PKG_CONFIG names, or else `pkg-config` or `pkgconf`.
/// Throws InputError if there is no such program or package.
std::vector<std::string> compilerFlagsOf(const std::string& package);

}  // namespace clrlayout::native
