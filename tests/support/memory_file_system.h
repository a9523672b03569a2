#pragma once

#include <map>
#include <string>

#include "layout/io/file_system.h"

namespace clrlayout::test {

/// Contents by path. A relative path is in the current folder, which is "/home/user". The path "-" is standard input.
using Files = std::map<std::string, std::string>;

/// Holds files in memory. A folder exists if a file lies below it, and there are no symbolic links.
class MemoryFileSystem final : public io::FileSystem {
 public:
  explicit MemoryFileSystem(const Files& files = {});

  /// The environment, which starts empty.
  std::map<std::string, std::string> variables;

  void write(const std::string& path, std::string bytes);
  void remove(const std::string& path);

  io::FileStatus status(const std::string& path) const override;
  io::FolderListing list(const std::string& folder) const override;
  std::string realPath(const std::string& path) const override;
  std::string currentFolder() const override { return "/home/user"; }
  std::string variable(const std::string& name) const override {
    return variables.contains(name) ? variables.at(name) : "";
  }
  std::uint64_t sizeOf(const std::string& path) const override;
  std::int64_t versionOf(const std::string& path) const override;
  std::string readBytes(const std::string& path, std::size_t limit) const override;
  void readPart(const std::string& path, std::uint64_t offset, std::span<char> room) const override;
  std::string readStandardInput(std::size_t limit) const override { return readBytes("-", limit); }

 private:
  std::string absolute(const std::string& path) const;
  const std::string& contentOf(const std::string& path) const;

  Files files_;
  /// Each write takes one tick of the clock. Folders have no time.
  std::int64_t clock_ = 0;
  std::map<std::string, std::int64_t> versions_;
};

}  // namespace clrlayout::test
