#include "layout/workspace/own_platforms.h"

#include <algorithm>

#include "layout/project/unity/unity_player.h"
#include "layout/support/lists.h"

namespace clrlayout {
namespace {

bool isUsualOwn(const OwnPlatform& own) {
  return isUsual(own.platform);
}

void addOwn(std::vector<OwnPlatform>& all, const OwnPlatform& next) {
  if (exists(next.platform) && std::ranges::count(all, next.platform, &OwnPlatform::platform) == 0) all.push_back(next);
}

/// An assembly that is for Unity's editor only goes into no player.
bool goesIntoUnityPlayers(const project::Build& build) {
  return build.unity && !build.symbols.contains(project::kUnityEditorSymbol);
}

std::vector<OwnPlatform> platformsNamedBy(const project::Program& program) {
  std::vector<OwnPlatform> own;
  for (const project::Build& build : program.builds) {
    const Runtime runtime = build.runtime.value_or(kDefaultRuntime);
    for (const Target target : build.targets) {
      if (!build.variantFor.empty() && !contains(build.variantFor, target)) continue;
      addOwn(own, {{target, runtime}, &program});
      if (build.publishedRuntime) addOwn(own, {{target, *build.publishedRuntime}, &program});
    }
    if (!goesIntoUnityPlayers(build)) continue;
    for (const Platform player : build.unity->platforms()) {
      if (build.targetsReasons.empty() || contains(build.targets, player.target)) addOwn(own, {player, &program});
    }
  }
  return own;
}

bool namesUnusualPlatform(const project::Program& program) {
  return std::ranges::any_of(program.builds, [](const project::Build& build) {
    if (goesIntoUnityPlayers(build) && !build.unity->platforms().empty()) return true;
    return build.publishedRuntime || !isUsual(build.runtime.value_or(kDefaultRuntime)) ||
           !std::ranges::all_of(build.targets, [](Target target) { return isUsual(target); });
  });
}

}  // namespace

std::vector<std::vector<OwnPlatform>> findOwnPlatforms(const project::Programs& found) {
  const std::vector<project::Program>& programs = found.programs;
  std::vector<std::vector<OwnPlatform>> named(programs.size());
  if (std::ranges::none_of(programs, namesUnusualPlatform)) return named;
  for (std::size_t i = 0; i < programs.size(); ++i) {
    if (programs[i].isReported) named[i] = platformsNamedBy(programs[i]);
  }
  std::vector<std::vector<OwnPlatform>> all = named;
  for (std::size_t i = 0; i < programs.size(); ++i) {
    for (const OwnPlatform& own : named[i]) {
      for (const std::size_t other : project::buildFor(programs[i], own.platform).references) {
        if (!programs[other].isReported) continue;
        if (!isUsual(own.platform) || std::ranges::none_of(named[other], isUsualOwn)) addOwn(all[other], own);
      }
    }
  }
  for (std::vector<OwnPlatform>& each : all) {
    if (std::ranges::all_of(each, isUsualOwn)) each.clear();
  }
  return all;
}

std::vector<OwnPlatform> withUnityPlayersFor(const project::Program& program, std::vector<OwnPlatform> own,
                                             std::span<const Target> named) {
  if (!goesIntoUnityPlayers(program.builds.front())) return own;
  for (const Target target : named) {
    if (exists({target, Runtime::Mono}) || !exists({target, Runtime::Il2Cpp})) continue;
    if (own.empty()) own = platformsNamedBy(program);
    addOwn(own, {{target, Runtime::Il2Cpp}, &program});
  }
  return own;
}

std::vector<Platform> findKeptPlatforms(const std::vector<OwnPlatform>& own, const std::vector<Platform>& recorded) {
  std::vector<Platform> kept;
  if (!std::ranges::all_of(recorded, [](Platform platform) { return isUsual(platform); })) return kept;
  const bool hasDesktop = std::ranges::any_of(own, [](const OwnPlatform& each) {
    return isUsual(each.platform.target) || infoOf(each.platform.target).isMusl;
  });
  const auto tookPlaceOf = [&](Platform now, Platform old) {
    if (now.runtime == Runtime::Il2Cpp || now.runtime == Runtime::Mono) return old.runtime == Runtime::Mono;
    const TargetInfo& target = infoOf(now.target);
    const bool isGlibcTwin =
        target.isMusl && infoOf(old.target).os == target.os && infoOf(old.target).architecture == target.architecture;
    // Projects for browsers and phones that are older than .NET 8 are answered for that version.
    const bool isOlderDotNet =
        now.runtime == Runtime::Net8 && (old.runtime == Runtime::Net6 || old.runtime == Runtime::Net7);
    return now.runtime == old.runtime ? isGlibcTwin || !hasDesktop : isOlderDotNet && !hasDesktop;
  };
  std::ranges::copy_if(recorded, std::back_inserter(kept), [&](Platform old) {
    return std::ranges::any_of(own, [&](const OwnPlatform& each) { return tookPlaceOf(each.platform, old); });
  });
  return kept;
}

}  // namespace clrlayout
