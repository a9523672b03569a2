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

/// The file system, as far as the search for inputs needs it. A project is evaluated many times, and each evaluation
/// walks the same folders, so each folder is listed only once. No system call is made for an ordinary file in it.
class FileTree {
 public:
  explicit FileTree(const io::FileSystem& files) : files_(files) {}

  const io::FileSystem& files() const { return files_; }

  using Filter = std::function<bool(std::string_view path)>;

  /// Lists the wanted files below `folder`, in path order. Symbolic links are followed, but never to a file or folder
  /// that the walk reaches anyway. Broken links and pipes are listed as files; see `isIrregular`. Throws InputError for
  /// a folder that cannot be read.
  std::vector<std::string> walk(const std::string& folder, const Filter& entersFolder, const Filter& wantsFile);

  /// Finds the file or folder at a resolved path, and spells it as the disk does. Projects that were written on Windows
  /// often get the case wrong, so "SRC/a.cs" may give "src/A.cs".
  std::optional<std::string> locate(const std::string& path);

  /// Finds the nearest file that has the relative path `name`, from `folder` or from a folder above it.
  std::optional<std::string> findAbove(std::string_view folder, std::string_view name);

  /// Gives a key that is equal for two paths which lead to the same file.
  std::string identityOf(const std::string& path);

  /// Lists a folder now, so that questions about the files in it need no system call.
  void readAhead(const std::string& folder) { list(folder); }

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
    /// The name of a folder ends in a slash, so that sorting the names sorts the paths.
    std::string name;
    /// The real path that a symbolic link leads to. It is empty for a broken link, and for anything that is no link.
    std::string linkTarget;
  };

  struct Listing {
    std::vector<Entry> entries;
    std::string realPath;
    /// The system's words for why the folder could not be read, or empty.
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
