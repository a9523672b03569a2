#include "layout/platform/platform.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace clrlayout {
namespace {

template <typename Value, std::size_t N>
std::optional<Value> findByName(const std::array<Value, N>& values, std::string_view name) {
  for (const Value value : values) {
    if (nameOf(value) == name) return value;
  }
  return std::nullopt;
}

std::string describeTargetsOf(Runtime runtime, std::span<const Platform> platforms) {
  std::vector<std::string_view> names;
  for (const Platform platform : platforms) {
    if (platform.runtime == runtime) names.push_back(nameOf(platform.target));
  }
  return names.size() == kAllTargets.size() ? "all targets" : fmt::to_string(fmt::join(names, ", "));
}

}  // namespace

const TargetInfo& infoOf(Target target) {
  return EnumTable<Target, targetRow>::rowOf(target);
}

const RuntimeInfo& infoOf(Runtime runtime) {
  return EnumTable<Runtime, runtimeRow>::rowOf(runtime);
}

RuntimeFamily familyOf(Platform platform) {
  return infoOf(platform.runtime).usualFamily;
}

std::optional<int> dotNetVersionOf(Runtime runtime) {
  const RuntimeInfo& info = infoOf(runtime);
  return info.library == ClassLibrary::DotNet ? std::optional(info.version.major) : std::nullopt;
}

bool isOlder(Runtime a, Runtime b) {
  const auto age = [](const RuntimeInfo& info) {
    return std::tuple(info.library == ClassLibrary::DotNet, info.library == ClassLibrary::ClassicMono, info.version);
  };
  return age(infoOf(a)) < age(infoOf(b));
}

std::string_view nameOf(Target target) {
  return infoOf(target).name;
}

std::string_view nameOf(Runtime runtime) {
  return infoOf(runtime).name;
}

std::string nameOf(Platform platform) {
  return fmt::format("{} {}", nameOf(platform.target), nameOf(platform.runtime));
}

std::optional<Target> findTarget(std::string_view name) {
  return findByName(kAllTargets, name);
}

std::optional<Runtime> findRuntime(std::string_view name) {
  return findByName(kAllRuntimes, name);
}

bool exists(Platform platform) {
  return familyOf(platform) != RuntimeFamily::NetFramework || infoOf(platform.target).os == OperatingSystem::Windows;
}

Target hostTarget() {
#if defined(__aarch64__) || defined(_M_ARM64)
  constexpr bool kArm64 = true;
#else
  constexpr bool kArm64 = false;
#endif
#if defined(_WIN32)
  return kArm64 ? Target::WinArm64 : Target::WinX64;
#elif defined(__APPLE__)
  return kArm64 ? Target::OsxArm64 : Target::OsxX64;
#else
  return kArm64 ? Target::LinuxArm64 : Target::LinuxX64;
#endif
}

std::string describePlatforms(std::span<const Platform> platforms) {
  struct Group {
    std::string targets;
    std::vector<std::string_view> runtimes;
  };
  std::vector<Group> groups;
  for (const Runtime runtime : kAllRuntimes) {
    const std::string targets = describeTargetsOf(runtime, platforms);
    if (targets.empty()) continue;
    auto group = std::ranges::find(groups, targets, &Group::targets);
    if (group == groups.end()) group = groups.insert(group, {targets, {}});
    group->runtimes.push_back(nameOf(runtime));
  }
  std::string text;
  for (const Group& group : groups) {
    text += fmt::format("{}{} on {}", text.empty() ? "" : "; ", group.targets, fmt::join(group.runtimes, ", "));
  }
  return text;
}

}  // namespace clrlayout
