#pragma once

#include <memory>

#include "layout/io/file_system.h"
#include "layout/native/clang/interface.h"

namespace clrlayout::native {

/// Shows the facts, except for the kernel headers that the user names, which are read from the disk. The kernel's
/// structs grow with its version, and `/usr/include/linux` is the same for every processor.
class KernelHeaders final : public MemoryFolder {
 public:
  /// `named` are such as "linux/videodev2.h", and lie in `folder`.
  KernelHeaders(std::shared_ptr<MemoryFolder> facts, const io::FileSystem& files, std::string_view folder,
                std::vector<std::string> named)
      : facts_(std::move(facts)), files_(files), folder_(folder), named_(std::move(named)) {}

  static bool isKernelHeader(std::string_view name) { return name.starts_with("linux/"); }

  std::optional<std::string> textOf(std::string_view path) override;

 private:
  std::shared_ptr<MemoryFolder> facts_;
  const io::FileSystem& files_;
  std::string folder_;
  std::vector<std::string> named_;
};

}  // namespace clrlayout::native
