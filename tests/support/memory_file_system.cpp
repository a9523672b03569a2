#include "tests/support/memory_file_system.h"

#include <algorithm>

#include "layout/support/paths.h"

namespace clrlayout::test {
namespace {

constexpr const char* kNoSuchFile = "No such file or directory";

}  // namespace

MemoryFileSystem::MemoryFileSystem(const Files& files) {
  for (const auto& [path, bytes] : files) write(path, bytes);
}

void MemoryFileSystem::write(const std::string& path, std::string bytes) {
  files_[absolute(path)] = std::move(bytes);
  versions_[absolute(path)] = ++clock_;
}

void MemoryFileSystem::remove(const std::string& path) {
  files_.erase(absolute(path));
}

io::FileStatus MemoryFileSystem::status(const std::string& path) const {
  const std::string whole = absolute(path);
  if (files_.contains(whole)) return {io::FileKind::File};
  const std::string prefix = childPath(whole, "");
  const auto below = files_.lower_bound(prefix);
  const bool isFolder = whole == currentFolder() || (below != files_.end() && below->first.starts_with(prefix));
  return isFolder ? io::FileStatus{io::FileKind::Folder} : io::FileStatus{io::FileKind::Missing, kNoSuchFile};
}

io::FolderListing MemoryFileSystem::list(const std::string& folder) const {
  if (!isFolder(folder)) return {.error = kNoSuchFile};
  io::FolderListing listing;
  const std::string prefix = childPath(absolute(folder), "");
  for (auto file = files_.lower_bound(prefix); file != files_.end() && file->first.starts_with(prefix); ++file) {
    const std::size_t slash = file->first.find('/', prefix.size());
    std::string name = file->first.substr(0, slash).substr(prefix.size());
    if (!listing.entries.empty() && listing.entries.back().name == name) continue;
    listing.entries.push_back(
        {std::move(name), slash == std::string::npos ? io::FileKind::File : io::FileKind::Folder});
  }
  return listing;
}

std::string MemoryFileSystem::realPath(const std::string& path) const {
  return exists(path) ? absolute(path) : "";
}

std::uint64_t MemoryFileSystem::sizeOf(const std::string& path) const {
  return isFile(path) ? contentOf(path).size() : 0;
}

std::int64_t MemoryFileSystem::versionOf(const std::string& path) const {
  return isFile(path) ? versions_.at(absolute(path)) : 0;
}

std::string MemoryFileSystem::readBytes(const std::string& path, std::size_t limit) const {
  if (contentOf(path).size() > limit) io::failToRead(path, "it is over the limit");
  return contentOf(path);
}

void MemoryFileSystem::readPart(const std::string& path, std::uint64_t offset, std::span<char> room) const {
  if (contentOf(path).copy(room.data(), room.size(), offset) != room.size()) io::failToRead(path, "it ends too early");
}

std::string MemoryFileSystem::absolute(const std::string& path) const {
  return resolvePath(currentFolder(), path);
}

const std::string& MemoryFileSystem::contentOf(const std::string& path) const {
  const auto file = files_.find(absolute(path));
  if (file == files_.end()) io::failToRead(path, kNoSuchFile);
  return file->second;
}

}  // namespace clrlayout::test
