#include "layout/project/files/file_tree.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "layout/support/input_error.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

std::string_view withoutFinalSlash(std::string_view name) {
  return name.substr(0, name.size() - (name.ends_with('/') ? 1 : 0));
}

/// macOS keeps a file's attributes in "._a.cs", and Emacs its lock in the broken link ".#a.cs". Neither is ever source.
bool isLeftByAnotherProgram(std::string_view name) {
  return name.starts_with("._") || name.starts_with(".#");
}

}  // namespace

const FileTree::Entry* FileTree::Listing::find(std::string_view name) const {
  const auto entry = std::ranges::lower_bound(entries, name, std::less<>(), &Entry::name);
  return entry != entries.end() && entry->name == name ? &*entry : nullptr;
}

const FileTree::Listing& FileTree::list(const std::string& folder) {
  const auto [place, isNew] = listings_.try_emplace(folder);
  Listing& listing = place->second;
  if (!isNew) return listing;

  const std::string path = folder.empty() ? "." : folder;
  // The real path of a folder that is no link follows from its parent's, which saves a system call.
  const auto parent = listings_.find(std::string(parentOf(folder)));
  const Entry* self = parent == listings_.end() ? nullptr : parent->second.find(std::string(fileNameOf(folder)) + '/');
  const bool isPlainChild = self != nullptr && self->linkTarget.empty();
  listing.realPath = isPlainChild ? childPath(parent->second.realPath, fileNameOf(folder)) : files_.realPath(path);

  io::FolderListing found = files_.list(path);
  listing.error = std::move(found.error);
  for (io::FolderEntry& each : found.entries) {
    if (each.kind != io::FileKind::Folder && each.kind != io::FileKind::File) {
      irregular_.insert(childPath(folder, each.name));
    }
    std::string linkTarget = each.isLink ? files_.realPath(childPath(path, each.name)) : "";
    if (each.kind == io::FileKind::Folder) each.name += '/';
    listing.entries.push_back({std::move(each.name), std::move(linkTarget)});
  }
  std::ranges::sort(listing.entries, {}, &Entry::name);
  return listing;
}

std::vector<std::string> FileTree::walk(const std::string& folder, const Filter& entersFolder,
                                        const Filter& wantsFile) {
  std::vector<std::string> files;
  std::vector<std::string> linkedFiles;
  std::unordered_set<std::string> visited;
  // Linked folders wait at the back of the queue, so that a folder is found under its own name if it can be. A link to
  // a folder above itself is never followed.
  for (std::deque<std::string> waiting{folder}; !waiting.empty();) {
    const std::string current = std::move(waiting.front());
    waiting.pop_front();
    const Listing& listing = list(current);
    if (!listing.error.empty()) throw InputError(fmt::format("cannot read {}: {}", current, listing.error));
    if (!visited.insert(listing.realPath).second) continue;
    for (const Entry& entry : listing.entries) {
      if (isLeftByAnotherProgram(entry.name)) continue;
      std::string path = childPath(current, withoutFinalSlash(entry.name));
      if (!entry.name.ends_with('/')) {
        if (wantsFile(path)) (entry.linkTarget.empty() ? files : linkedFiles).push_back(std::move(path));
      } else if (entry.linkTarget.empty()) {
        if (entersFolder(path)) waiting.push_front(std::move(path));
      } else if (!isWithin(listing.realPath, entry.linkTarget) && entersFolder(path)) {
        waiting.push_back(std::move(path));
      }
    }
  }
  if (!linkedFiles.empty()) {
    files.insert(files.end(), linkedFiles.begin(), linkedFiles.end());
    std::unordered_set<std::string> seen;
    removeRepeats(files, seen);
  }
  std::sort(files.begin(), files.end());
  return files;
}

std::optional<std::string> FileTree::locate(const std::string& path) {
  // Find the longest start of the path that exists, and then look each further name up without regard to case.
  constexpr std::size_t kLongestPath = 32767;
  if (path.size() > kLongestPath) return std::nullopt;
  std::string found = path;
  const auto isListed = [&] {
    const auto parent = listings_.find(std::string(parentOf(found)));
    return parent != listings_.end() && parent->second.find(fileNameOf(found)) != nullptr;
  };
  while (!isListed() && !files_.exists(found)) {
    if (parentOf(found) == found) return std::nullopt;
    found.resize(parentOf(found).size());
  }
  const std::string_view rest = std::string_view(path).substr(found.size());
  for (const std::string_view name : split(rest, "/")) {
    const std::vector<Entry>& entries = list(found).entries;
    const auto entry = std::ranges::find_if(
        entries, [&](const Entry& candidate) { return equalsIgnoringCase(withoutFinalSlash(candidate.name), name); });
    if (entry == entries.end()) return std::nullopt;
    found = childPath(found, withoutFinalSlash(entry->name));
  }
  return found;
}

std::optional<std::string> FileTree::findAbove(std::string_view folder, std::string_view name) {
  // Each evaluation of each project asks for the same few files.
  const auto [entry, isNew] = foundAbove_.try_emplace({std::string(folder), std::string(name)});
  for (bool goesOn = isNew; goesOn; folder = parentOf(folder)) {
    if (std::string path = resolvePath(folder, name); isFile(path)) entry->second = std::move(path);
    goesOn = !entry->second && parentOf(folder) != folder;
  }
  return entry->second;
}

bool FileTree::isFile(const std::string& path) const {
  const io::FileKind kind = files_.status(path).kind;
  return kind != io::FileKind::Missing && kind != io::FileKind::Folder;
}

void FileTree::requireRegularFile(const std::string& path) const {
  const io::FileKind kind = files_.status(path).kind;
  if (kind == io::FileKind::BrokenLink) io::failToRead(path, "it is a symbolic link that leads nowhere");
  if (kind == io::FileKind::Stream) io::failToRead(path, "it is not a regular file");
}

void FileTree::requireReachable(std::string_view path) const {
  std::string_view folder = parentOf(path);
  while (parentOf(folder) != folder && !isFolder(std::string(folder))) folder = parentOf(folder);
  // Looking up "." takes the same permission as looking up any other name in the folder.
  const io::FileStatus inside = files_.status(childPath(folder, "."));
  if (inside.kind != io::FileKind::Folder && isFolder(std::string(folder))) io::failToRead(path, inside.error);
}

std::string FileTree::identityOf(const std::string& path) {
  if (const auto parent = listings_.find(std::string(parentOf(path))); parent != listings_.end()) {
    if (const Entry* entry = parent->second.find(fileNameOf(path))) {
      return entry->linkTarget.empty() ? childPath(parent->second.realPath, entry->name) : entry->linkTarget;
    }
  }
  std::string real = files_.realPath(path);
  return real.empty() ? path : real;
}

void FileTree::removeRepeats(std::vector<std::string>& paths, std::unordered_set<std::string>& seen) {
  std::erase_if(paths, [&](const std::string& path) { return !seen.insert(identityOf(path)).second; });
}

std::string FileTree::absolute(std::string_view path) {
  return resolvePath(currentFolder(), path);
}

const std::string& FileTree::currentFolder() {
  if (currentFolder_.empty()) currentFolder_ = files_.currentFolder();
  return currentFolder_;
}

}  // namespace clrlayout::project
