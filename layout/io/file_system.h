#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "layout/support/source.h"

namespace clrlayout::io {

/// What a path leads to, once symbolic links are followed.
enum class FileKind : std::uint8_t {
  Missing,
  File,
  Folder,
  /// A pipe, a socket or a device, which can be read only once.
  Stream,
  /// A symbolic link that leads nowhere.
  BrokenLink,
};

struct FileStatus {
  FileKind kind = FileKind::Missing;
  /// The system's words for why the path is Missing or a BrokenLink.
  std::string error;
};

struct FolderEntry {
  std::string name;
  FileKind kind = FileKind::File;
  bool isLink = false;
};

struct FolderListing {
  /// These are in no particular order.
  std::vector<FolderEntry> entries;
  /// The system's words for why the folder could not be read, or empty.
  std::string error;
};

/// Every input is read through this interface, so that tests need no disk and an editor can supply unsaved files.
///
/// Paths are UTF-8 with forward slashes, on Windows too. Any number of threads may call these functions at once.
/// Those that read a file throw InputError, which names the file and the cause.
class FileSystem {
 public:
  FileSystem() = default;
  FileSystem(const FileSystem&) = delete;
  FileSystem& operator=(const FileSystem&) = delete;
  virtual ~FileSystem() = default;

  virtual FileStatus status(const std::string& path) const = 0;
  virtual FolderListing list(const std::string& folder) const = 0;

  /// Gives the absolute path without symbolic links, or an empty one if nothing is there.
  virtual std::string realPath(const std::string& path) const = 0;
  virtual std::string currentFolder() const = 0;
  /// Gives an environment variable that says where files are, such as HOME. It is empty if it is not set.
  virtual std::string variable(const std::string& name) const = 0;

  /// Gives 0 for anything but a regular file.
  virtual std::uint64_t sizeOf(const std::string& path) const = 0;
  /// Gives the time of the last change of a file or folder, in any unit. A later change has a greater number.
  virtual std::int64_t versionOf(const std::string& path) const = 0;
  /// Reads a whole file, and refuses one of more than `limit` bytes.
  virtual std::string readBytes(const std::string& path, std::size_t limit) const = 0;
  /// Fills `room` with the bytes from `offset` on.
  virtual void readPart(const std::string& path, std::uint64_t offset, std::span<char> room) const = 0;
  virtual std::string readStandardInput(std::size_t limit) const = 0;

  /// Reads and decodes a text file.
  SourceFile readText(const std::string& path) const;

  bool isFile(const std::string& path) const { return status(path).kind == FileKind::File; }
  bool isFolder(const std::string& path) const { return status(path).kind == FileKind::Folder; }
  bool exists(const std::string& path) const;
};

/// The machine's own files.
const FileSystem& disk();

/// Throws the InputError for a file that cannot be read.
[[noreturn]] void failToRead(std::string_view path, std::string_view cause);

}  // namespace clrlayout::io
