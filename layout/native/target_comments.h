#pragma once

#include <span>
#include <string>

#include "layout/model/type_decl.h"

/// No attribute of .NET says that a type is for some processors only, so a comment among its attributes does:
///
///     // clrlayout-targets: win-x86, linux-arm
///     struct Stat32 { ... }
///
/// A target may have a runtime after it, as in "linux-arm net8.0".
namespace clrlayout::native {

/// Writes the comment for some of the platforms.
std::string targetCommentFor(std::span<const Platform> some, std::span<const Platform> all);

/// Tells whether such a comment, on the type or on one around it, leaves a platform out. Throws InputError for a name
/// that is no target or runtime, since a misspelt one would turn a check off.
bool isExcludedByComment(const TypeDecl& decl, Platform platform);

}  // namespace clrlayout::native
