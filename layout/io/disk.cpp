// The FileSystem of the machine that the program runs on.
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>
#include <system_error>

#include "layout/io/file_handle.h"
#include "layout/io/file_system.h"
#include "layout/support/input_error.h"

namespace clrlayout::io {
namespace {

namespace fs = std::filesystem;

FileHandle openToRead(const std::string& path) {
  FileHandle file = openFile(path, "rb");
  if (!file) failToRead(path, lastSystemError());
  return file;
}

/// Gives 0 for a pipe or a device. Asking by the path would make the system look that up a second time.
std::size_t sizeOfOpenFile(std::FILE* file) {
  struct stat found{};
  const bool isRegular = fstat(fileno(file), &found) == 0 && (found.st_mode & S_IFMT) == S_IFREG;
  return isRegular ? static_cast<std::size_t>(found.st_size) : 0;
}

/// `expected` is the file's size where that is known, so that one read is enough.
std::string readToEnd(std::FILE* file, std::string_view path, std::size_t expected, std::size_t limit) {
  constexpr std::size_t kSmallestGrowth = 4096;
  std::string bytes;
  std::size_t used = 0;
  for (std::size_t room = expected + 1;; room = std::min(std::max(used * 2, kSmallestGrowth), limit + 1)) {
    if (std::max(used, expected) > limit) failToRead(path, fmt::format("it is over the limit of {} MiB", limit >> 20));
    bytes.resize(room);
    used += std::fread(bytes.data() + used, 1, room - used, file);
    if (used < room) break;
  }
  if (std::ferror(file) != 0) failToRead(path, lastSystemError());
  bytes.resize(used);
  return bytes;
}

/// Reading a folder already tells the kind of each entry, so these questions cost a system call only for a link.
FileKind kindOf(const fs::directory_entry& entry) {
  std::error_code unknown;
  if (entry.is_regular_file(unknown)) return FileKind::File;
  if (entry.is_directory(unknown)) return FileKind::Folder;
  return entry.exists(unknown) ? FileKind::Stream : FileKind::BrokenLink;
}

class Disk final : public FileSystem {
 public:
  FileStatus status(const std::string& path) const override {
    const fs::path native = toPath(path);
    std::error_code error;
    fs::file_status found = fs::symlink_status(native, error);
    const bool isLink = fs::is_symlink(found);
    if (isLink) found = fs::status(native, error);
    if (fs::is_regular_file(found)) return {FileKind::File};
    if (fs::is_directory(found)) return {FileKind::Folder};
    if (!error) return {FileKind::Stream};
    return {isLink ? FileKind::BrokenLink : FileKind::Missing, error.message()};
  }

  FolderListing list(const std::string& folder) const override {
    FolderListing listing;
    std::error_code error;
    for (fs::directory_iterator next(toPath(folder), error); !error && next != fs::directory_iterator();
         next.increment(error)) {
      std::error_code unknown;
      listing.entries.push_back({toUtf8(next->path().filename()), kindOf(*next), next->is_symlink(unknown)});
    }
    if (error) listing.error = error.message();
    return listing;
  }

  std::string realPath(const std::string& path) const override {
    std::error_code absent;
    return toUtf8(fs::canonical(toPath(path), absent));
  }

  std::string currentFolder() const override {
    std::error_code error;
    const fs::path folder = fs::current_path(error);
    if (error) failToRead("the current folder", error.message());
    return toUtf8(folder);
  }

  std::string variable(const std::string& name) const override {
#ifdef _WIN32
    const wchar_t* value = _wgetenv(toPath(name).c_str());
    if (value == nullptr) return {};
    const std::u8string text = fs::path(value).u8string();
    return {text.begin(), text.end()};
#else
    const char* value = std::getenv(name.c_str());
    return value != nullptr ? value : "";
#endif
  }

  std::uint64_t sizeOf(const std::string& path) const override {
    std::error_code hasNoSize;
    const std::uintmax_t size = fs::file_size(toPath(path), hasNoSize);
    return hasNoSize ? 0 : size;
  }

  std::int64_t versionOf(const std::string& path) const override {
    std::error_code absent;
    return fs::last_write_time(toPath(path), absent).time_since_epoch().count();
  }

  std::string readBytes(const std::string& path, std::size_t limit) const override {
    const FileHandle file = openToRead(path);
    return readToEnd(file.get(), path, sizeOfOpenFile(file.get()), limit);
  }

  // The file is not kept open, since a folder can hold more assemblies than a process may have open files.
  void readPart(const std::string& path, std::uint64_t offset, std::span<char> room) const override {
    const FileHandle file = openToRead(path);
    if (std::fseek(file.get(), static_cast<long>(offset), SEEK_SET) != 0 ||
        std::fread(room.data(), 1, room.size(), file.get()) != room.size()) {
      throw InputError(fmt::format("cannot read {} at offset {:#x}: was it changed meanwhile?", path, offset));
    }
  }

  std::string readStandardInput(std::size_t limit) const override {
    return readToEnd(stdin, "standard input", 0, limit);
  }
};

}  // namespace

const FileSystem& disk() {
  static const Disk instance;
  return instance;
}

}  // namespace clrlayout::io
