#pragma once

#include <memory>
#include <optional>
#include <string>

#include "layout/io/file_handle.h"

/// What safe writing and the search for .NET need from the operating system, beyond the standard library.
namespace clrlayout::io {

/// Creates a file to write, and gives null with errno set if anything is at that path already.
FileHandle createFile(const std::string& path);

/// Tells whether this process may write the file, or create files in the folder. If not, errno says why.
bool mayWrite(const std::string& path);

/// Gives `replacement` the owner and permissions of `original`. Returns false if renaming it over the original would
/// still lose something: the owner, another hard link, or an access list.
bool takeOverIdentity(const std::string& replacement, const std::string& original);

/// Opens the stream that a path such as /dev/stdout or /dev/fd/3 stands for, at its present position. Gives nothing
/// for any other path, and a null handle with errno set if the stream is not open for writing.
std::optional<FileHandle> openNamedDescriptor(const std::string& path);

/// Reads a text value below HKEY_LOCAL_MACHINE, in the 32-bit view of Windows' registry. It is empty if there is none,
/// and on every other system.
std::string readMachineRegistry(const std::string& key, const std::string& name);

/// While one of these lives, Ctrl-C and its kin do not end the process. No other thread may be running.
class InterruptsDeferred {
 public:
  InterruptsDeferred();
  InterruptsDeferred(const InterruptsDeferred&) = delete;
  InterruptsDeferred& operator=(const InterruptsDeferred&) = delete;
  ~InterruptsDeferred();

 private:
  struct Saved;
  std::unique_ptr<Saved> saved_;
};

}  // namespace clrlayout::io
