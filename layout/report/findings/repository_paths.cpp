#include "layout/report/findings/repository_paths.h"

#include <algorithm>

#include "layout/support/input_error.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::report {
namespace {

/// Gives `path` as seen from `folder`, if it lies below it. Names on a Windows drive or share match in any case.
std::optional<std::string> pathBelow(std::string_view path, std::string_view folder) {
  const bool ignoresCase = !folder.starts_with('/') || folder.starts_with("//");
  const std::string prefix = childPath(folder, "");
  const bool isBelow =
      ignoresCase ? equalsIgnoringCase(path.substr(0, prefix.size()), prefix) : path.starts_with(prefix);
  return isBelow ? std::optional(std::string(path.substr(prefix.size()))) : std::nullopt;
}

/// Gives the value in a line of .gitmodules such as `path = vendor/lib` or `path = "C# code"`, or else "".
std::string submodulePathIn(std::string_view line) {
  const std::size_t equals = line.find('=');
  if (equals == std::string_view::npos || !equalsIgnoringCase(trim(line.substr(0, equals)), "path")) return {};
  const std::string_view value = trim(line.substr(equals + 1));
  if (value.starts_with('"')) return resolvePath("", value.substr(1, value.find('"', 1) - 1));
  return resolvePath("", trim(value.substr(0, value.find_first_of("#;"))));
}

}  // namespace

RepositoryPaths::RepositoryPaths(const io::FileSystem& files)
    : files_(files), currentFolder_(files.realPath(".")), currentCheckout_(checkoutOf(currentFolder_)) {}

const std::string& RepositoryPaths::of(const std::string& path) {
  const auto [known, isNew] = spellings_.try_emplace(path);
  if (isNew) known->second = spell(path);
  return known->second;
}

std::string RepositoryPaths::spell(const std::string& path) {
  const io::FileKind kind = files_.status(path).kind;
  if (kind == io::FileKind::Folder) return {};
  // A bare name that leads nowhere, such as "<stdin>", is not in the current folder either.
  if (kind == io::FileKind::Missing && parentOf(path).empty()) return path;

  const std::vector<std::string> routes = routesTo(path);
  const auto firstBelow = [&](const std::string& folder) -> std::optional<std::string> {
    for (const std::string& route : routes) {
      if (auto relative = pathBelow(route, folder)) return relative;
    }
    return std::nullopt;
  };
  if (const auto relative = currentCheckout_ ? firstBelow(*currentCheckout_) : std::nullopt) return *relative;
  for (const std::string& route : routes) {
    const std::optional<std::string> checkout = checkoutOf(std::string(parentOf(route)));
    const std::optional<std::string> relative = checkout ? pathBelow(route, *checkout) : std::nullopt;
    if (relative && !(currentCheckout_ && files_.exists(childPath(*currentCheckout_, *relative)))) return *relative;
  }
  return firstBelow(currentFolder_).value_or(routes.front());
}

/// Lists the absolute paths that lead to a file: first the one without symbolic links, and then those that keep more
/// and more of the links in `path`. The first is where Git has the file's lines. The others serve where a link leads
/// out of the checkout: if /repo/shared is a link to /opt/shared, then "shared/a.cs" gives /opt/shared/a.cs and
/// /repo/shared/a.cs.
std::vector<std::string> RepositoryPaths::routesTo(const std::string& path) const {
  const std::string absolute = resolvePath(currentFolder_, path);
  std::vector<std::string> routes;
  if (std::string real = files_.realPath(path); !real.empty()) routes.push_back(std::move(real));
  if (!routes.empty() && routes.front() == absolute) return routes;
  for (std::string_view folder = parentOf(absolute); parentOf(folder) != folder; folder = parentOf(folder)) {
    const std::string real = files_.realPath(std::string(folder));
    if (!real.empty()) routes.push_back(childPath(real, std::string_view(absolute).substr(folder.size() + 1)));
  }
  routes.push_back(absolute);
  return routes;
}

std::optional<std::string> RepositoryPaths::checkoutOf(const std::string& folder) {
  if (const auto known = checkouts_.find(folder); known != checkouts_.end()) return known->second;
  const std::string parent(parentOf(folder));
  std::optional<std::string> checkout = parent == folder ? std::nullopt : checkoutOf(parent);
  // In a linked worktree or a submodule, .git is a file.
  const auto isWorkTree = [&](const std::string& each) { return files_.exists(childPath(each, ".git")); };
  if (isWorkTree(folder)) {
    std::string outer = parent;
    while (checkout && outer != *checkout && !isWorkTree(outer)) outer = std::string(parentOf(outer));
    if (!checkout || !hasSubmodule(outer, folder)) checkout = folder;
  }
  return checkouts_[folder] = checkout;
}

bool RepositoryPaths::hasSubmodule(const std::string& workTree, const std::string& folder) const {
  const std::string list = childPath(workTree, ".gitmodules");
  if (!files_.isFile(list)) return false;
  try {
    const std::string text = files_.readText(list).text;
    return std::ranges::any_of(split(text, "\r\n"), [&](std::string_view line) {
      return submodulePathIn(line) == pathBelow(folder, workTree);
    });
  } catch (const InputError&) {
    // The file is no input of the check, so it must not cost the user the report.
    return false;
  }
}

}  // namespace clrlayout::report
