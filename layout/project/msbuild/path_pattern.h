#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "layout/project/files/file_tree.h"

namespace clrlayout::project {

bool hasWildcard(std::string_view path);

/// A path in a project file, in which `*` and `?` match within a name and `**` any run of folders. Case is ignored.
class PathPattern {
 public:
  /// Wildcards in `folder` stand for themselves.
  PathPattern(std::string_view folder, std::string_view pattern);

  bool matches(std::string_view path) const;

  /// True where an undefined property has left the pattern searching a whole disk.
  bool startsAtRoot() const;

  /// The files that match and that none of `excludes` does, in MSBuild's order.
  std::vector<std::string> expand(FileTree& tree, std::span<const PathPattern> excludes) const;

 private:
  bool coversFolder(std::string_view folder) const;

  /// The part before the first wildcard, and the names after it in lower case.
  std::string fixed_;
  std::vector<std::string> names_;
};

bool matchesAny(std::span<const PathPattern> patterns, std::string_view path);

}  // namespace clrlayout::project
