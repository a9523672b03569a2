#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "layout/project/files/file_tree.h"

namespace clrlayout::project {

bool hasWildcard(std::string_view path);

/// An MSBuild glob, in which `*` and `?` match within a name, and `**` matches any run of folders. Case is ignored.
///
/// A pattern is split at the last slash before its first wildcard. In the folder /src/app, `..\Shared\**\Gen*.cs` has
/// the fixed part /src/Shared, where the search starts, and then the names `**` and `gen*.cs`. The search skips a
/// folder that an Exclude such as `obj/**` covers as a whole.
class PathPattern {
 public:
  /// A relative `pattern` starts from `folder`, in which wildcards stand for themselves.
  PathPattern(std::string_view folder, std::string_view pattern);

  bool matches(std::string_view path) const;

  /// Tells whether the pattern searches a whole disk, as `$(Unset)/**/*.cs` does.
  bool startsAtRoot() const;

  /// Lists the files that match this pattern and none of `excludes`, in MSBuild's order.
  std::vector<std::string> expand(FileTree& tree, std::span<const PathPattern> excludes) const;

  /// Spells a path that this pattern has found with the `..` that the pattern was written with. It is empty if there
  /// is none. MSBuild tries an Exclude on that spelling too, so `**/a.cs` takes a.cs out of `../shared/*.cs`.
  std::string asWritten(std::string_view path) const;

 private:
  bool coversFolder(std::string_view folder) const;

  /// The resolved part before the first wildcard, and the names after it in lower case.
  std::string fixed_;
  std::string written_;
  std::vector<std::string> names_;
};

bool matchesAny(std::span<const PathPattern> patterns, std::string_view path);

}  // namespace clrlayout::project
