#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "layout/io/file_system.h"

namespace clrlayout::project {

/// The disk, as far as finding inputs needs it. Each folder is read once, and no ordinary file in it is looked at.
class FileTree {
 public:
  explicit FileTree(const io::FileSystem& files) : files_(files) {}

  const io::FileSystem& files() const { return files_; }

  using Filter = std::function<bool(std::string_view path)>;

  /// The wanted files below `folder`, in path order. Symbolic links are followed, but never to a file or folder that
  /// the walk reaches anyway. Throws InputError for a folder that cannot be read.
  std::vector<std::string> walk(const std::string& folder, const Filter& entersFolder, const Filter& wantsFile);

  /// The file or folder at a resolved path, spelt as it is on disk: projects written on Windows get the case wrong.
  std::optional<std::string> locate(const std::string& path);

  /// The nearest file at the relative path `name` from `folder` or a folder above it.
  std::optional<std::string> findAbove(std::string_view folder, std::string_view name);

  /// Equal for two paths that lead to the same file.
  std::string identityOf(const std::string& path);

  /// Drops each file that is in `seen` or came earlier, and adds the identities of the rest.
  void removeRepeats(std::vector<std::string>& paths, std::unordered_set<std::string>& seen);

  std::string absolute(std::string_view path);
  const std::string& currentFolder();

  bool isFolder(const std::string& path) const { return files_.isFolder(path); }

  /// Like .NET's File.Exists, this is also true for a broken link, a pipe or a device. MSBuild takes those for files
  /// and then fails to read them, and so must we: passing over one would leave its types or settings out in silence.
  bool isFile(const std::string& path) const;

  /// Tells, without a system call, whether a path that `walk` gave is a broken link, a pipe or a device.
  bool isIrregular(const std::string& path) const { return irregular_.contains(path); }

  /// Throws InputError if the path is a broken link, or a pipe or device, whose reading might never end.
  void requireRegularFile(const std::string& path) const;

  /// Throws InputError if a path that `locate` did not find lies in a folder that we may not enter.
  void requireReachable(std::string_view path) const;

 private:
  struct Entry {
    /// A folder's ends in a slash, so that sorting names sorts paths.
    std::string name;
    /// Where a symbolic link leads.
    std::string linkTarget;
  };

  struct Listing {
    std::vector<Entry> entries;
    std::string realPath;
    std::string error;

    const Entry* find(std::string_view name) const;
  };

  const Listing& list(const std::string& folder);

  const io::FileSystem& files_;
  std::unordered_map<std::string, Listing> listings_;
  std::map<std::pair<std::string, std::string>, std::optional<std::string>> foundAbove_;
  std::unordered_set<std::string> irregular_;
  std::string currentFolder_;
};

}  // namespace clrlayout::project
