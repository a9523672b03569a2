#include "layout/support/paths.h"

#include <algorithm>

#include "layout/support/text.h"

namespace clrlayout {
namespace {

std::size_t rootLength(std::string_view path) {
  if (path.starts_with("//") && path.substr(2, 1) != "/") return 2;
  if (path.starts_with('/')) return 1;
  return path.size() > 2 && path.substr(1, 2) == ":/" ? 3 : 0;
}

}  // namespace

bool isRooted(std::string_view path) {
  return rootLength(path) > 0;
}

std::string resolvePath(std::string_view folder, std::string_view path) {
  std::string whole(path);
  std::ranges::replace(whole, '\\', '/');
  if (!isRooted(whole)) whole = childPath(folder, whole);

  const std::size_t root = rootLength(whole);
  std::string resolved = whole.substr(0, root);
  for (std::size_t start = root; start < whole.size();) {
    const std::size_t end = std::min(whole.find('/', start), whole.size());
    const std::string_view name = std::string_view(whole).substr(start, end - start);
    start = end + 1;
    if (name == ".." && (root > 0 || (!resolved.empty() && fileNameOf(resolved) != ".."))) {
      resolved.resize(parentOf(resolved).size());
    } else if (!name.empty() && name != ".") {
      if (resolved.size() > root) resolved += '/';
      resolved += name;
    }
  }
  return resolved;
}

std::string childPath(std::string_view folder, std::string_view name) {
  std::string path;
  path.reserve(folder.size() + name.size() + 1);
  path += folder;
  if (!folder.empty() && !folder.ends_with('/')) path += '/';
  return path.append(name);
}

std::string_view parentOf(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  return slash == std::string_view::npos ? "" : path.substr(0, std::max(slash, rootLength(path)));
}

std::string_view fileNameOf(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

std::string_view stemOf(std::string_view path) {
  const std::string_view name = fileNameOf(path);
  return name.substr(0, name.rfind('.'));
}

std::string extensionOf(std::string_view path) {
  const std::size_t last = path.find_last_of("./\\");
  return last != std::string_view::npos && path[last] == '.' ? toLower(path.substr(last)) : "";
}

bool isWithin(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) &&
         (path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/');
}

std::string relativePath(std::string_view path, std::string_view folder) {
  std::string up;
  for (; !isWithin(path, folder) && parentOf(folder) != folder; folder = parentOf(folder)) up += "../";
  // Having only the root in common, the two are better named in full.
  if (parentOf(folder) == folder && (!up.empty() || !isWithin(path, folder))) return std::string(path);
  path.remove_prefix(folder.size());
  return up.append(path.substr(path.starts_with('/') ? 1 : 0));
}

}  // namespace clrlayout
