#include "layout/platform/platform.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "layout/support/lists.h"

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
  const auto isListed = [&](Target target) { return contains(names, nameOf(target)); };
  if (std::ranges::all_of(kUsualTargets, isListed)) {
    std::erase_if(names, [](std::string_view name) { return isUsual(*findTarget(name)); });
    names.insert(names.begin(), "all targets");
  }
  return fmt::to_string(fmt::join(names, ", "));
}

}  // namespace

const TargetInfo& infoOf(Target target) {
  return EnumTable<Target, targetRow>::rowOf(target);
}

const RuntimeInfo& infoOf(Runtime runtime) {
  return EnumTable<Runtime, runtimeRow>::rowOf(runtime);
}

RuntimeFamily familyOf(Platform platform) {
  const RuntimeInfo& runtime = infoOf(platform.runtime);
  const TargetInfo& target = infoOf(platform.target);
  constexpr int kFirstWithCoreClrOnPhones = 11;
  const bool shipsMono =
      target.os == OperatingSystem::Browser || (target.isMobile() && runtime.version.major < kFirstWithCoreClrOnPhones);
  return runtime.usualFamily == RuntimeFamily::CoreClr && shipsMono ? RuntimeFamily::Mono : runtime.usualFamily;
}

std::optional<int> dotNetVersionOf(Runtime runtime) {
  const RuntimeInfo& info = infoOf(runtime);
  return info.library == ClassLibrary::DotNet ? std::optional(info.version.major) : std::nullopt;
}

std::optional<Runtime> nativeAotOf(Runtime runtime) {
  for (const Runtime other : kAllRuntimes) {
    if (infoOf(other).usualFamily == RuntimeFamily::NativeAot && dotNetVersionOf(other) == dotNetVersionOf(runtime)) {
      return other;
    }
  }
  return std::nullopt;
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
  const RuntimeInfo& runtime = infoOf(platform.runtime);
  const TargetInfo& target = infoOf(platform.target);
  const bool isDesktop = isUsual(platform.target) || target.isMusl;
  switch (runtime.usualFamily) {
    // .NET 6 and 7 ran in browsers and on phones too, but those are not modelled.
    case RuntimeFamily::CoreClr: return isDesktop || runtime.version.major >= 8;
    case RuntimeFamily::NetFramework: return target.os == OperatingSystem::Windows;
    // Unity's Mono runs on Android too, though only on 32-bit Arm.
    case RuntimeFamily::Mono: return isUsual(platform.target) || platform.target == Target::AndroidArm;
    case RuntimeFamily::NativeAot: return isDesktop && (target.pointerSize == 8 || runtime.version.major >= 9);
    case RuntimeFamily::Il2Cpp: return !target.isMusl && platform.target != Target::LinuxArm;
  }
  return false;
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
