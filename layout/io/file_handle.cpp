#include "layout/io/file_handle.h"

#include "layout/io/files.h"

namespace clrlayout::io {

FileHandle openFile(const std::string& path, const char* mode) {
#ifdef _WIN32
  FileHandle file(_wfopen(toPath(path).c_str(), toPath(mode).c_str()));
#else
  FileHandle file(std::fopen(path.c_str(), mode));
#endif
  if (file) static_cast<void>(std::setvbuf(file.get(), nullptr, _IONBF, 0));
  return file;
}

}  // namespace clrlayout::io
