#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

/// The bridge between the UTF-8 paths that the rest of the program uses and the system's own files.
namespace clrlayout::io {

std::filesystem::path toPath(std::string_view utf8);

/// The result has forward slashes.
std::string toUtf8(const std::filesystem::path& path);

struct FileCloser {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};

using FileHandle = std::unique_ptr<std::FILE, FileCloser>;

/// Does what `fopen` does, and gives null with errno set on failure. The stream is unbuffered, since callers read and
/// write in large pieces.
FileHandle openFile(const std::string& path, const char* mode);

/// Gives the system's words for the present value of errno.
std::string lastSystemError();

/// Throws the InputError for a file that cannot be written.
[[noreturn]] void failToWrite(std::string_view path, std::string_view cause);

}  // namespace clrlayout::io
