#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "layout/io/file_system.h"
#include "layout/native/clang/interface.h"
#include "layout/native/options.h"

namespace clrlayout::native::cs {

/// Tells which files of a unit the user means: the headers that were named, and those that they include from their own
/// folders or below. `SDL2/SDL.h` thus stands for `SDL2/SDL_rect.h` too, but not for `X11/Xlib.h`. A system header
/// counts only if it was named, or is a part of one that was: glibc has `struct stat` in `bits/struct_stat.h`.
class OwnHeaders {
 public:
  /// The options are those of `withHeadersFound`.
  OwnHeaders(const Unit& unit, const CrosscheckOptions& options, const io::FileSystem& files);

  bool has(const Place& place, bool isInSystemHeader);

  /// Leaves out the facts that a named header shows but shares with a smaller one.
  bool hasOutright(const Place& place, bool isInSystemHeader);

 private:
  std::string realPathOf(const std::string& file) const;
  bool hasSystemDeclarations(const Unit& unit, const std::string& real) const;
  bool decide(const std::string& file, bool isInSystemHeader) const;

  const io::FileSystem& files_;
  std::string directory_;
  /// The real paths of the files that Clang read.
  std::unordered_set<std::string> read_;
  /// The real paths of the named headers, and names such as "<sys/stat.h>" for those that are made of facts.
  std::unordered_set<std::string> named_;
  std::vector<std::string> folders_;
  /// Such as "/bits/": the folders that have the parts of the named system headers.
  std::vector<std::string_view> partFolders_;
  /// The facts tell which headers show a type, but not which of them it belongs to. So if a named header is made of
  /// facts, all of them count.
  bool namesFacts_ = false;
  std::unordered_map<std::string, bool> decided_;
};

}  // namespace clrlayout::native::cs
