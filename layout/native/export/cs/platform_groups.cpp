#include "layout/native/export/cs/platform_groups.h"

#include <fmt/format.h>

#include <algorithm>

#include "layout/platform/target_groups.h"

namespace clrlayout::native::cs {
namespace {

/// Puts each platform into the first part that still is accepted with it.
std::vector<Group> partitionGreedily(const Group& group, const std::function<bool(const Group&)>& accepts) {
  std::vector<Group> parts;
  for (const std::size_t index : group) {
    const auto takes = [&](Group part) {
      part.push_back(index);
      return accepts(part);
    };
    auto part = std::ranges::find_if(parts, takes);
    if (part == parts.end()) part = parts.emplace(part);
    part->push_back(index);
  }
  return parts;
}

}  // namespace

std::vector<Platform> ChosenPlatforms::of(const Group& group) const {
  std::vector<Platform> platforms;
  platforms.reserve(group.size());
  for (const std::size_t index : group) platforms.push_back(platforms_[index]);
  return platforms;
}

std::string ChosenPlatforms::describe(const Group& group) const {
  return describeAsGroups(of(group), platforms_);
}

std::string ChosenPlatforms::describeValues(const Group& group, std::span<const std::string> values) const {
  std::vector<std::string> distinct;
  std::vector<Group> having;
  for (std::size_t i = 0; i < group.size(); ++i) {
    const auto at = static_cast<std::size_t>(std::ranges::find(distinct, values[i]) - distinct.begin());
    if (at == distinct.size()) {
      distinct.push_back(values[i]);
      having.emplace_back();
    }
    having[at].push_back(group[i]);
  }
  if (distinct.size() == 1) return distinct.front();
  for (std::size_t i = 0; i < distinct.size(); ++i) distinct[i] += " on " + describe(having[i]);
  return fmt::to_string(fmt::join(distinct, "; "));
}

/// A cut by system or by width is tried first, since a program can tell those halves apart with one test.
std::vector<Group> ChosenPlatforms::partition(const Group& group,
                                              const std::function<bool(const Group&)>& accepts) const {
  using Test = bool (*)(const TargetInfo&);
  const Test isWindows = [](const TargetInfo& target) { return target.os == OperatingSystem::Windows; };
  const Test isNarrow = [](const TargetInfo& target) { return target.pointerSize == 4; };
  std::vector<Group> best;
  for (const Test test : {isWindows, isNarrow}) {
    std::vector<Group> halves(2);
    for (const std::size_t index : group) halves[test(infoOf(platforms_[index].target)) ? 0 : 1].push_back(index);
    std::vector<Group> parts;
    for (const Group& half : halves) {
      if (half.empty()) continue;
      const bool isWhole = half.size() < group.size() && accepts(half);
      std::ranges::move(isWhole ? std::vector<Group>(1, half) : partitionGreedily(half, accepts),
                        std::back_inserter(parts));
    }
    if (best.empty() || parts.size() < best.size()) best = std::move(parts);
    if (best.size() <= 2) return best;
  }
  std::vector<Group> greedy = partitionGreedily(group, accepts);
  return greedy.size() < best.size() ? greedy : best;
}

}  // namespace clrlayout::native::cs
