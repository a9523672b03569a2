#pragma once

#include <span>
#include <string>
#include <vector>

namespace clrlayout::io {

/// The whole new content of a file, which need not exist yet.
struct FileUpdate {
  std::string path;
  /// The content is these pieces, one after another. A long report thus never has to be copied into one string.
  std::vector<std::string> pieces;
};

/// Gives every file its new content, or else leaves all of them as they were and throws InputError.
///
/// A file keeps its owner, permissions and hard links, and a symbolic link is written through. A read-only file is
/// refused. An interrupt takes effect only when the work is complete or undone, so it leaves no temporary file behind.
void updateFiles(std::span<const FileUpdate> updates);

/// Throws the InputError that `updateFiles` would for a file that may not be written, before any work is spent on it.
void requireWritable(const std::string& path);
void requireWritable(std::span<const FileUpdate> updates);

/// Lists `path` and then each path that a chain of symbolic links leads through, even if the last does not exist.
std::vector<std::string> followLinks(const std::string& path);

}  // namespace clrlayout::io
