#include "layout/project/installed/nearest_folder.h"

#include <algorithm>
#include <tuple>

#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

std::optional<TargetFramework> parseFolderFramework(std::string_view name) {
  constexpr std::string_view kLongName = ".netframework";
  const std::string lower = toLower(name);
  if (lower.find(',') != std::string::npos) return parseFramework(name);
  if (lower.starts_with(kLongName)) return parseFramework("net" + lower.substr(kLongName.size()));
  return parseFramework(lower.starts_with('.') ? lower.substr(1) : lower);
}

}  // namespace

std::optional<std::size_t> nearestFolder(std::span<const std::string> names, const TargetFramework& project) {
  using Rank = std::tuple<bool, Version, bool, Version>;
  std::optional<std::size_t> nearest;
  Rank best;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::optional<TargetFramework> each = parseFolderFramework(names[i]);
    if (!names[i].empty() && (!each || !project.canUse(*each))) continue;
    const Rank rank =
        each ? Rank{each->family == project.family, each->version, !each->system.empty(), each->systemVersion} : Rank{};
    if (nearest && rank <= best) continue;
    nearest = i;
    best = rank;
  }
  return nearest;
}

}  // namespace clrlayout::project
