#include "layout/io/file_handle.h"

#include <fmt/core.h>

#include <cerrno>
#include <system_error>

#include "layout/support/input_error.h"

namespace clrlayout::io {

std::filesystem::path toPath(std::string_view utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

std::string toUtf8(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

FileHandle openFile(const std::string& path, const char* mode) {
#ifdef _WIN32
  FileHandle file(_wfopen(toPath(path).c_str(), toPath(mode).c_str()));
#else
  FileHandle file(std::fopen(path.c_str(), mode));
#endif
  if (file) static_cast<void>(std::setvbuf(file.get(), nullptr, _IONBF, 0));
  return file;
}

std::string lastSystemError() {
  return std::generic_category().message(errno);
}

void failToWrite(std::string_view path, std::string_view cause) {
  throw InputError(fmt::format("cannot write {}: {}", path, cause));
}

}  // namespace clrlayout::io
