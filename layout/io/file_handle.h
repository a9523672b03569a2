#pragma once

#include <cstdio>
#include <memory>
#include <string>

namespace clrlayout::io {

struct FileCloser {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};

using FileHandle = std::unique_ptr<std::FILE, FileCloser>;

/// `fopen` for a UTF-8 path. Unbuffered, since callers read and write in large pieces. Null on failure, with errno.
FileHandle openFile(const std::string& path, const char* mode);

}  // namespace clrlayout::io
