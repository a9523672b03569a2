#include "layout/io/file_system.h"

#include <fmt/core.h>

#include "layout/io/encoding.h"
#include "layout/support/input_error.h"
#include "layout/support/limits.h"

namespace clrlayout::io {

SourceFile FileSystem::readText(const std::string& path) const {
  return decodeText(path, readBytes(path, limits::kTextFileBytes));
}

bool FileSystem::exists(const std::string& path) const {
  const FileKind kind = status(path).kind;
  return kind != FileKind::Missing && kind != FileKind::BrokenLink;
}

void failToRead(std::string_view path, std::string_view cause) {
  throw InputError(fmt::format("cannot read {}: {}", path, cause));
}

}  // namespace clrlayout::io
