#include "layout/native/export/cs/own_headers.h"

#include <algorithm>

#include "layout/native/clang/toolchain.h"
#include "layout/native/system/kernel_headers.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"

namespace clrlayout::native::cs {
namespace {

/// Finds the file that Clang took for a name on the include path. Of `time.h` and `sys/time.h`, that is the shorter.
std::string fileForName(const Unit& unit, const std::string& name) {
  std::string best;
  for (const std::string& file : unit.files) {
    if ((file == name || file.ends_with("/" + name)) && (best.empty() || file.size() < best.size())) best = file;
  }
  return best;
}

}  // namespace

OwnHeaders::OwnHeaders(const Unit& unit, const CrosscheckOptions& options, const io::FileSystem& files)
    : files_(files), directory_(resolvePath(files.currentFolder(), options.directory)) {
  for (const std::string& file : unit.files) read_.insert(realPathOf(file));
  for (const std::string& header : options.headers) {
    std::string file = resolvePath(files.currentFolder(), header);
    const std::string name = nameOnIncludePath(files, header);
    const bool isKernels = KernelHeaders::isKernelHeader(name);
    if (!name.empty()) file = fileForName(unit, name);
    // Clang reads a kernel header from memory, where it keeps the path that it was copied from.
    if (file.empty() && isKernels && files.isFile(childPath(kHostHeaders, name))) file = childPath(kHostHeaders, name);
    if (file.empty()) {
      namesFacts_ = true;
      named_.insert("<" + name + ">");
      continue;
    }
    const std::string real = realPathOf(file);
    named_.insert(real);
    addOnce(folders_, std::string(parentOf(real)));
    if (isKernels) {
      partFolders_.insert(partFolders_.end(), {"/linux/", "/asm/", "/asm-generic/"});
    } else if (hasSystemDeclarations(unit, real)) {
      partFolders_.emplace_back("/bits/");
    }
  }
}

bool OwnHeaders::hasSystemDeclarations(const Unit& unit, const std::string& real) const {
  std::unordered_set<std::string_view> seen;
  return std::ranges::any_of(unit.names, [&](const CName& name) {
    return name.isInSystemHeader && seen.insert(name.place.file).second && realPathOf(name.place.file) == real;
  });
}

std::string OwnHeaders::realPathOf(const std::string& file) const {
  return files_.realPath(resolvePath(directory_, file));
}

bool OwnHeaders::has(const Place& place, bool isInSystemHeader) {
  const auto [known, isNew] = decided_.try_emplace(place.file);
  if (isNew) known->second = decide(place.file, isInSystemHeader);
  return known->second;
}

bool OwnHeaders::hasOutright(const Place& place, bool isInSystemHeader) {
  return place.file.starts_with('<') ? named_.contains(place.file) : has(place, isInSystemHeader);
}

bool OwnHeaders::decide(const std::string& file, bool isInSystemHeader) const {
  if (file.empty()) return false;
  if (file.starts_with('<')) return namesFacts_;
  const std::string real = realPathOf(file);
  if (!real.empty() && named_.contains(real)) return true;
  if (isInSystemHeader)
    return std::ranges::any_of(partFolders_, [&](auto folder) { return real.find(folder) != std::string::npos; });
  // A file that was not read is one that a `#line` in a generated header names.
  return !read_.contains(real) ||
         std::ranges::any_of(folders_, [&](const std::string& folder) { return isWithin(real, folder); });
}

}  // namespace clrlayout::native::cs
