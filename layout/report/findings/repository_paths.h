#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "layout/io/file_system.h"

namespace clrlayout::report {

/// Spells paths as a code host wants them, which is from the root of the checkout. A file's path never depends on
/// which other files are asked about.
///
/// With a checkout in /repo and the current folder /repo/src:
///
///     a.cs                  src/a.cs
///     ../vendor/lib/b.cs    vendor/lib/b.cs    even if vendor/lib is a submodule
///     /other-repo/c.cs      c.cs               unless /repo has a c.cs, which would get the blame
///     /usr/include/d.h      /usr/include/d.h
///
/// Where there is no checkout, the current folder takes its place.
class RepositoryPaths {
 public:
  explicit RepositoryPaths(const io::FileSystem& files);

  /// Gives a relative path without `..`, or else an absolute one. A folder gives "", since a code host can only point
  /// at files.
  const std::string& of(const std::string& path);
  /// A location without a file gives "".
  std::string of(SourceLocation location) { return location.file == nullptr ? "" : of(location.file->path); }

 private:
  std::string spell(const std::string& path);
  std::vector<std::string> routesTo(const std::string& path) const;
  /// Gives the root of the outermost work tree that holds `folder` itself or through submodules.
  std::optional<std::string> checkoutOf(const std::string& folder);
  bool hasSubmodule(const std::string& workTree, const std::string& folder) const;

  const io::FileSystem& files_;
  std::unordered_map<std::string, std::string> spellings_;
  std::unordered_map<std::string, std::optional<std::string>> checkouts_;
  std::string currentFolder_;
  std::optional<std::string> currentCheckout_;
};

}  // namespace clrlayout::report
