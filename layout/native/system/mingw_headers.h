#pragma once

#include <string>

#include "layout/io/file_system.h"
#include "layout/native/clang/interface.h"

namespace clrlayout::native {

/// Has a wrapper for each of mingw-w64's headers. Those compile only where `__GNUC__` is defined, but the user's
/// headers must see Microsoft's compiler, so a wrapper defines it for just as long as it takes to read the real header.
class MinGwWrappers final : public MemoryFolder {
 public:
  MinGwWrappers(const io::FileSystem& files, std::string folder) : files_(files), folder_(std::move(folder)) {}

  std::optional<std::string> textOf(std::string_view path) override;

 private:
  const io::FileSystem& files_;
  std::string folder_;
};

}  // namespace clrlayout::native
