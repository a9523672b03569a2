#pragma once

#include <string>
#include <string_view>

/// Paths as text, with forward slashes. Nothing here touches the disk, and a path written on Windows means the same
/// on every system.
namespace clrlayout {

/// "/usr", "C:/Code", "//server/share"
bool isRooted(std::string_view path);

/// `path`, which may have backslashes, as seen from `folder`: without `.`, `..` or a final slash.
std::string resolvePath(std::string_view folder, std::string_view path);

/// `name` in `folder`, where "" is the current folder.
std::string childPath(std::string_view folder, std::string_view name);

/// A root is its own parent, and that of a bare name is "".
std::string_view parentOf(std::string_view path);
std::string_view fileNameOf(std::string_view path);
/// The file name without its extension.
std::string_view stemOf(std::string_view path);

/// Gives the extension with its dot, in lower case: ".cs".
std::string extensionOf(std::string_view path);

/// True if `path` is `folder` or lies below it.
bool isWithin(std::string_view path, std::string_view folder);

/// One resolved path as seen from another.
std::string relativePath(std::string_view path, std::string_view folder);

}  // namespace clrlayout
