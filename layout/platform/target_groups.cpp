// Covers a set of targets greedily with the groups that have a name. Of all eight targets, the five that are not 64-bit
// Linux or win-x86 come out as "64-bit Windows, macOS and linux-arm": a group is taken if all of its checked targets
// are in the set and it adds two or more, and what is left goes by its own name.

#include "layout/platform/target_groups.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <vector>

#include "layout/support/lists.h"

namespace clrlayout {
namespace {

using TargetSet = std::set<Target>;

struct TargetGroup {
  std::string name;
  TargetSet targets;
};

std::string_view systemName(OperatingSystem os) {
  switch (os) {
    case OperatingSystem::Windows: return "Windows";
    case OperatingSystem::Linux: return "Linux";
    case OperatingSystem::Browser: return "browsers";
    case OperatingSystem::Android: return "Android";
    case OperatingSystem::Ios: return "iOS";
    case OperatingSystem::MacOS: break;
  }
  return "macOS";
}

/// Of two groups with the same targets, the one that comes first names them. That is the narrower in meaning, which
/// claims the least about the targets that were not checked, unless the width adds nothing, as it does for macOS.
std::vector<TargetGroup> groupsOf(const TargetSet& checked) {
  std::vector<TargetGroup> groups;
  const auto addEach = [&](auto nameFor) {
    for (const Target target : checked) {
      const std::string name = nameFor(infoOf(target));
      auto group = std::ranges::find(groups, name, &TargetGroup::name);
      if (group == groups.end()) group = groups.insert(group, {name, {}});
      group->targets.insert(target);
    }
  };
  const auto width = [](const TargetInfo& info) { return fmt::format("{}-bit ", info.pointerSize * 8); };
  const auto family = [](const TargetInfo& info) -> std::string {
    if (info.isMobile()) return "phones";
    const bool isUnix = info.os == OperatingSystem::Linux || info.os == OperatingSystem::MacOS;
    return std::string(isUnix ? "Unix" : systemName(info.os));
  };
  addEach([&](const TargetInfo& info) {
    const bool hasBothWidths = std::ranges::any_of(kAllTargets, [&](Target other) {
      return infoOf(other).os == info.os && infoOf(other).pointerSize != info.pointerSize;
    });
    return (hasBothWidths ? width(info) : "") + std::string(systemName(info.os));
  });
  addEach([](const TargetInfo& info) { return std::string(systemName(info.os)); });
  addEach([&](const TargetInfo& info) { return width(info) + family(info); });
  addEach(family);
  addEach([&](const TargetInfo& info) { return width(info) + "targets"; });
  return groups;
}

std::string describeTargets(TargetSet chosen, const TargetSet& checked) {
  if (chosen.size() > 1 && chosen == checked) {
    if (std::ranges::equal(chosen, kUsualTargets)) return "all targets";
    return chosen.size() == 2 ? "both targets" : fmt::format("all {} targets", chosen.size());
  }
  std::vector<TargetGroup> groups = groupsOf(checked);
  std::erase_if(groups, [&](const TargetGroup& group) { return !std::ranges::includes(chosen, group.targets); });
  const auto gain = [&](const TargetGroup& group) {
    return std::ranges::count_if(group.targets, [&](Target target) { return chosen.contains(target); });
  };
  std::vector<std::string> names;
  while (!groups.empty()) {
    const TargetGroup& best = *std::ranges::max_element(groups, {}, gain);
    if (gain(best) < 2) break;
    names.push_back(best.name);
    for (const Target target : best.targets) chosen.erase(target);
  }
  for (const Target target : chosen) names.emplace_back(nameOf(target));
  if (names.size() < 2) return names.empty() ? "" : names.front();
  return fmt::format("{} and {}", fmt::join(std::span(names).first(names.size() - 1), ", "), names.back());
}

TargetSet targetsOn(std::span<const Platform> platforms, std::optional<Runtime> runtime = std::nullopt) {
  TargetSet targets;
  for (const Platform platform : platforms) {
    if (!runtime || platform.runtime == runtime) targets.insert(platform.target);
  }
  return targets;
}

}  // namespace

std::string describeAsGroups(std::span<const Platform> chosen, std::span<const Platform> checked) {
  const TargetSet targets = targetsOn(chosen);
  const auto followsItsTarget = [&](Platform each) { return contains(chosen, each) == targets.contains(each.target); };
  if (std::ranges::all_of(checked, followsItsTarget)) return describeTargets(targets, targetsOn(checked));

  std::vector<std::pair<std::string, std::vector<std::string_view>>> parts;
  for (const Runtime runtime : kAllRuntimes) {
    const std::string text = describeTargets(targetsOn(chosen, runtime), targetsOn(checked));
    if (text.empty()) continue;
    auto part = std::ranges::find_if(parts, [&](const auto& each) { return each.first == text; });
    if (part == parts.end()) part = parts.insert(part, {text, {}});
    part->second.push_back(nameOf(runtime));
  }
  std::string text;
  for (const auto& [group, runtimes] : parts) {
    text += fmt::format("{}{} with {}", text.empty() ? "" : "; ", group, fmt::join(runtimes, ", "));
  }
  return text;
}

}  // namespace clrlayout
