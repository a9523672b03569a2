#pragma once

#include <string>
#include <string_view>

/// Paths as text, with forward slashes. Nothing here touches the disk, and a path written on Windows means the same
/// on every system.
namespace clrlayout {

/// Tells whether a path starts at a root, as "/usr", "C:/Code" and "//server/share" do.
bool isRooted(std::string_view path);

/// Joins `path`, which may have backslashes, to `folder`, and takes out `.`, `..` and a final slash. Other functions
/// call such a path resolved.
std::string resolvePath(std::string_view folder, std::string_view path);

/// Gives the path of `name` in `folder`, where "" is the current folder.
std::string childPath(std::string_view folder, std::string_view name);

/// A root is its own parent, and that of a bare name is "".
std::string_view parentOf(std::string_view path);
std::string_view fileNameOf(std::string_view path);
/// Gives the file name without its extension.
std::string_view stemOf(std::string_view path);

/// Gives the extension with its dot, in lower case: ".cs".
std::string extensionOf(std::string_view path);

/// Tells whether `path` is `folder` or lies below it.
bool isWithin(std::string_view path, std::string_view folder);

/// Gives one resolved path as it is seen from another.
std::string relativePath(std::string_view path, std::string_view folder);

}  // namespace clrlayout
