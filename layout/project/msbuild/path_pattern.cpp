#include "layout/project/msbuild/path_pattern.h"

#include <algorithm>

#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

constexpr std::string_view kAnyFolders = "**";

/// Matches a path, which starts at a slash, name by name. A `**` first takes no name, and takes one more whenever the
/// rest fails. Only the latest `**` needs to be retried, since it can take whatever an earlier one could.
///
/// For `**/gen/*.cs` and /gen/x/gen/a.cs, `gen` matches at once, but `*.cs` fails on `x`. The `**` then grows to /gen
/// and to /gen/x, after which the rest matches.
bool matchesNames(std::span<const std::string> names, std::string_view path) {
  const auto endOfName = [&](std::size_t start) { return std::min(path.find('/', start + 1), path.size()); };
  std::size_t next = 0;
  std::size_t afterAny = 0;
  std::size_t anyEnd = 0;
  for (std::size_t start = 0; start < path.size();) {
    const std::size_t end = endOfName(start);
    if (next < names.size() && names[next] == kAnyFolders) {
      afterAny = ++next;
      anyEnd = start;
    } else if (next < names.size() && matchesGlob(names[next], path.substr(start + 1, end - start - 1))) {
      ++next;
      start = end;
    } else if (afterAny > 0) {
      next = afterAny;
      start = anyEnd = endOfName(anyEnd);
    } else {
      return false;
    }
  }
  // A `**` at the end stands for files, so it takes at least one name: `.*/**` does not match the file .a.cs.
  return next == names.size();
}

/// MSBuild sorts what a wildcard finds with OrdinalIgnoreCase, which compares upper-case letters.
bool precedesIgnoringCase(std::string_view a, std::string_view b) {
  const auto rank = [](char c) { return static_cast<unsigned char>(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c); };
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  return std::ranges::lexicographical_compare(a.substr(same), b.substr(same), {}, rank, rank);
}

}  // namespace

bool hasWildcard(std::string_view path) {
  return path.find_first_of("*?") != std::string_view::npos;
}

PathPattern::PathPattern(std::string_view folder, std::string_view pattern) {
  const std::size_t wildcard = pattern.find_first_of("*?");
  const std::size_t fixedEnd = hasWildcard(pattern) ? pattern.find_last_of("/\\", wildcard) + 1 : pattern.size();
  fixed_ = resolvePath(folder, pattern.substr(0, fixedEnd));
  for (const std::string_view name : split(pattern.substr(fixedEnd), "/\\")) {
    // As on Windows, `*.*` also matches a name without a dot.
    names_.push_back(name == "*.*" ? "*" : toLower(name));
  }
  // After a final slash comes the pattern for a file's name, which is empty and matches none.
  if (!names_.empty() && (pattern.ends_with('/') || pattern.ends_with('\\'))) names_.emplace_back();
  std::string written(pattern.substr(0, fixedEnd));
  std::ranges::replace(written, '\\', '/');
  if (written.find("../") != std::string::npos) written_ = isRooted(written) ? written : childPath(folder, written);
}

bool PathPattern::matches(std::string_view path) const {
  if (names_.empty()) return equalsIgnoringCase(path, fixed_);
  const std::size_t length = startsAtRoot() ? fixed_.size() - 1 : fixed_.size();
  if (path.size() <= length || path[length] != '/') return false;
  return equalsIgnoringCase(path.substr(0, fixed_.size()), fixed_) &&
         matchesNames(names_, toLower(path.substr(length)));
}

std::string PathPattern::asWritten(std::string_view path) const {
  return written_.empty() ? std::string() : childPath(written_, path.substr(std::min(fixed_.size() + 1, path.size())));
}

bool matchesAny(std::span<const PathPattern> patterns, std::string_view path) {
  return std::ranges::any_of(patterns, [&](const PathPattern& pattern) { return pattern.matches(path); });
}

bool PathPattern::startsAtRoot() const {
  return !names_.empty() && fixed_.ends_with('/');
}

bool PathPattern::coversFolder(std::string_view folder) const {
  return !names_.empty() && names_.back() == kAnyFolders && matches(childPath(folder, "any"));
}

std::vector<std::string> PathPattern::expand(FileTree& tree, std::span<const PathPattern> excludes) const {
  const std::optional<std::string> start = tree.locate(fixed_);
  if (!start) tree.requireReachable(fixed_);
  if (!start || !tree.isFolder(*start)) return {};
  const bool isRecursive = std::ranges::find(names_, kAnyFolders) != names_.end();
  const auto entersFolder = [&](std::string_view folder) {
    const auto depth = static_cast<std::size_t>(std::ranges::count(folder.substr(start->size()), '/'));
    return (isRecursive || depth < names_.size()) &&
           std::ranges::none_of(excludes, [&](const PathPattern& exclude) { return exclude.coversFolder(folder); });
  };
  const auto wantsFile = [&](std::string_view file) { return matches(file) && !matchesAny(excludes, file); };
  std::vector<std::string> files = tree.walk(*start, entersFolder, wantsFile);
  std::ranges::stable_sort(files, precedesIgnoringCase);
  return files;
}

}  // namespace clrlayout::project
