#include "layout/native/clang/part/file_system.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Path.h>

namespace clrlayout::native {
namespace {

/// Shows Clang the disk without some files and folders.
class HidingFileSystem final : public llvm::vfs::ProxyFileSystem {
 public:
  explicit HidingFileSystem(const std::vector<std::string>& hidden)
      : ProxyFileSystem(llvm::vfs::createPhysicalFileSystem()) {
    for (const std::string& path : hidden) hidden_.insert(path);
  }

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override {
    if (isHidden(path)) return std::make_error_code(std::errc::no_such_file_or_directory);
    return ProxyFileSystem::status(path);
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& path) override {
    if (isHidden(path)) return std::make_error_code(std::errc::no_such_file_or_directory);
    return ProxyFileSystem::openFileForRead(path);
  }

 private:
  bool isHidden(const llvm::Twine& path) const {
    llvm::SmallString<256> full;
    path.toVector(full);
    if (hidden_.empty() || makeAbsolute(full)) return false;
    llvm::sys::path::remove_dots(full, true);
    for (llvm::StringRef part = full; !part.empty(); part = llvm::sys::path::parent_path(part)) {
      if (hidden_.contains(part)) return true;
    }
    return false;
  }

  llvm::StringSet<> hidden_;
};

/// Copies each file out of a MemoryFolder when Clang first asks about it.
class OnDemandFileSystem final : public llvm::vfs::InMemoryFileSystem {
 public:
  explicit OnDemandFileSystem(MemoryFolder& folder) : folder_(folder) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override {
    make(path.str());
    return InMemoryFileSystem::status(path);
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& path) override {
    make(path.str());
    return InMemoryFileSystem::openFileForRead(path);
  }

 private:
  void make(const std::string& path) {
    const std::optional<llvm::StringRef> name = pathInMemory(path);
    if (!name || !asked_.insert(*name).second) return;
    if (const std::optional<std::string> text = folder_.textOf(*name)) {
      addFile(path, 0, llvm::MemoryBuffer::getMemBufferCopy(*text));
    } else if (!llvm::sys::path::has_extension(*name)) {
      // Clang asks about a folder before it asks about a file in it.
      addFile(path, 0, llvm::MemoryBuffer::getMemBuffer(""), std::nullopt, std::nullopt,
              llvm::sys::fs::file_type::directory_file);
    }
  }

  MemoryFolder& folder_;
  llvm::StringSet<> asked_;
};

}  // namespace

std::optional<llvm::StringRef> pathInMemory(llvm::StringRef path) {
  if (!path.consume_front(MemoryFolder::kPath) || !(path.empty() || path.consume_front("/"))) return std::nullopt;
  return path;
}

llvm::IntrusiveRefCntPtr<llvm::vfs::OverlayFileSystem> fileSystemFor(const ParseRequest& request) {
  auto files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      llvm::makeIntrusiveRefCnt<HidingFileSystem>(request.hiddenPaths));
  if (request.memoryFolder != nullptr)
    files->pushOverlay(llvm::makeIntrusiveRefCnt<OnDemandFileSystem>(*request.memoryFolder));
  return files;
}

}  // namespace clrlayout::native
