#include "layout/workspace/platform_choice.h"

#include <fmt/format.h>

#include <algorithm>

#include "layout/platform/evidence.h"
#include "layout/platform/platform_names.h"
#include "layout/platform/target_groups.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout {
namespace {

std::string listBriefly(std::span<const std::string> items) {
  constexpr std::size_t kShown = 3;
  return fmt::format("{}{}", fmt::join(items.first(std::min(items.size(), kShown)), ", "),
                     items.size() > kShown ? " and others" : "");
}

std::string describeDerived(std::span<const Platform> used) {
  std::vector<Platform> derived;
  std::ranges::copy_if(used, std::back_inserter(derived), [](Platform p) { return !evidenceFor(p).isMeasured(); });
  if (derived.empty()) return {};
  return fmt::format("Derived, not measured: {}.",
                     derived.size() == 1 ? nameOf(derived.front()) : describeAsGroups(derived, used));
}

std::vector<Target> ownTargetsOn(const std::vector<OwnPlatform>& own, Runtime runtime) {
  std::vector<Target> targets;
  for (const OwnPlatform& each : own) {
    if (each.platform.runtime == runtime) targets.push_back(each.platform.target);
  }
  return targets;
}

/// Of a program's frameworks, the newest that has a usual target stands for all the usual ones. Each other target has
/// its own newest, so `net9.0;net8.0-android` keeps both. NativeAOT and IL2CPP never yield to another kind of runtime.
void keepNewest(std::vector<Platform>& platforms) {
  const auto kindOf = [](Runtime runtime) {
    return isUsual(runtime) ? std::nullopt : std::optional(infoOf(runtime).usualFamily);
  };
  const std::vector<Platform> all = platforms;
  std::erase_if(platforms, [&](Platform old) {
    return std::ranges::any_of(all, [&](Platform other) {
      return kindOf(old.runtime) == kindOf(other.runtime) && isOlder(old.runtime, other.runtime) &&
             (old.target == other.target || (isUsual(old.target) && isUsual(other.target)));
    });
  });
}

bool hasOwnRuntime(const project::Program& program) {
  return std::ranges::any_of(program.builds, [](const project::Build& build) { return build.runtime.has_value(); });
}

}  // namespace

PlatformChoice::PlatformChoice(const Request& request)
    : request_(request), namedTargets_(parseTargets(request.targets)), namedRuntimes_(parseRuntimes(request.runtimes)) {
  refuseNamedPairsThatDoNotExist();
}

void PlatformChoice::refuseNamedPairsThatDoNotExist() const {
  if (namesAll(request_.targets) || namesAll(request_.runtimes)) return;
  // A list such as `--runtime net10.0,il2cpp --target linux-arm,android-arm` can only mean the pairs that there are.
  const auto hasPartners = [&](Platform pair) {
    return !isUsual(pair) &&
           std::ranges::any_of(namedTargets_, [&](Target target) { return exists({target, pair.runtime}); }) &&
           std::ranges::any_of(namedRuntimes_, [&](Runtime runtime) { return exists({pair.target, runtime}); });
  };
  for (const Runtime runtime : namedRuntimes_) {
    for (const Target target : namedTargets_) {
      if (exists({target, runtime}) || hasPartners({target, runtime})) continue;
      throw InputError(fmt::format("{} {} on {}; 'clrlayout targets' lists the platforms", nameOf(runtime),
                                   isUsual(Platform{target, runtime}) ? "does not exist" : "is not modelled",
                                   nameOf(target)));
    }
  }
}

std::vector<Runtime> PlatformChoice::runtimesFor(const project::Program& program, const std::vector<OwnPlatform>& own) {
  std::vector<Runtime> runtimes = namedRuntimes_;
  if (!runtimes.empty() && !namesAll(request_.runtimes)) return runtimes;
  if (runtimes.empty()) {
    for (const project::Build& build : program.builds) {
      if (build.runtime) addOnce(runtimes, *build.runtime);
    }
    std::ranges::sort(runtimes, isOlder);
  }
  if (runtimes.empty()) runtimes = request_.fallbackRuntimes;
  if (runtimes.empty()) runtimes = {kDefaultRuntime};
  for (const OwnPlatform& each : own) addOnce(runtimes, each.platform.runtime);
  for (const Runtime runtime : request_.configuredRuntimes) addOnce(runtimes, runtime);
  return runtimes;
}

std::vector<Target> PlatformChoice::targetsFor(const project::Program& program, Runtime runtime,
                                               const std::vector<OwnPlatform>& own) {
  const project::Build& build = project::buildFor(program, runtime);
  std::vector<Target> allowed = ownTargetsOn(own, runtime);
  if (allowed.empty()) allowed = build.targets;
  std::vector<Target> targets = namedTargets_;
  if (targets.empty()) targets = defaultTargetsFor(runtime, allowed, build.targetsReasons);
  if (namedTargets_.empty() || namesAll(request_.targets)) {
    for (const Target target : allowed) {
      if (!isUsual(target)) addOnce(targets, target);
    }
    if (build.targetsReasons.empty() || !namedTargets_.empty()) {
      for (const Target target : request_.configuredTargets) addOnce(targets, target);
    }
  }
  // Where a program has one runtime for phones and another for the desktop, a named target gets its own.
  const auto hasOtherRuntime = [&](Target target) {
    return namedRuntimes_.empty() && !contains(allowed, target) &&
           std::ranges::any_of(own, [&](const OwnPlatform& each) { return each.platform.target == target; });
  };
  std::erase_if(targets, [&](Target target) { return !exists({target, runtime}) || hasOtherRuntime(target); });
  return targets;
}

/// Gives the usual targets of the command's default that the code allows.
std::vector<Target> PlatformChoice::defaultTargetsFor(Runtime runtime, std::vector<Target> allowed,
                                                      const std::vector<std::string>& reasons) {
  const auto isMissing = [&](Target target) { return !exists({target, runtime}); };
  std::erase_if(allowed, isMissing);
  std::vector<Target> targets{kUsualTargets.begin(), kUsualTargets.end()};
  if (request_.defaultTargets == Request::DefaultTargets::HostAndWinX86) targets = {hostTarget(), Target::WinX86};
  if (std::erase_if(targets, isMissing) > 0 && isUsual(runtime)) addOnce(exclusions_, std::string(nameOf(runtime)));
  const auto first = std::ranges::find_if(allowed, [](Target target) { return isUsual(target); });
  // A build for a browser or a phone adds its own targets, and takes none from another build's.
  if (first == allowed.end() && !allowed.empty()) return {};
  if (std::erase_if(targets, [&](Target target) { return !contains(allowed, target); }) > 0 && !reasons.empty()) {
    addOnce(exclusions_, fmt::to_string(fmt::join(reasons, " and ")));
  }
  if (targets.empty() && first != allowed.end()) targets.push_back(*first);
  return targets;
}

std::vector<Platform> PlatformChoice::platformsFor(const project::Program& program,
                                                   const std::vector<OwnPlatform>& found) {
  const std::vector<OwnPlatform> own = withUnityPlayersFor(program, found, namedTargets_);
  std::vector<Runtime> runtimes = runtimesFor(program, own);
  const bool takesNewest =
      namedRuntimes_.empty() && request_.defaultRuntimes == Request::DefaultRuntimes::Newest && hasOwnRuntime(program);
  // With usual platforms alone the newest is known at once, and the others' exclusions must not be reported.
  if (takesNewest && own.empty() && request_.configuredRuntimes.empty()) runtimes = {runtimes.back()};
  std::vector<Platform> platforms;
  for (const Runtime runtime : runtimes) {
    for (const Target target : targetsFor(program, runtime, own)) platforms.push_back({target, runtime});
  }
  if (takesNewest) keepNewest(platforms);
  if (platforms.empty()) {
    throw InputError(fmt::format("{} is for {}, which exists on none of the targets; choose with --target or --runtime",
                                 program.path.empty() ? "the input" : program.path, nameOf(runtimes.back())));
  }
  rememberOrigins(program, own, platforms);
  for (const Platform kept : findKeptPlatforms(own, request_.recordedPlatforms)) {
    const bool isAskedFor = (namedTargets_.empty() || contains(namedTargets_, kept.target)) &&
                            (namedRuntimes_.empty() || contains(namedRuntimes_, kept.runtime));
    if (isAskedFor) addOnce(platforms, kept);
  }
  return platforms;
}

void PlatformChoice::rememberOrigins(const project::Program& program, const std::vector<OwnPlatform>& own,
                                     std::span<const Platform> chosen) {
  for (const Platform platform : chosen) {
    const auto named = std::ranges::find(own, platform, &OwnPlatform::platform);
    const project::Program& origin = named != own.end() ? *named->origin : program;
    hasChosenUsualTarget_ |= isUsual(platform.target);
    if (named != own.end() && !isUsual(platform.target)) addOnce(targetOrigins_, origin.runtimeReason);
    if (!namedRuntimes_.empty()) continue;
    std::string reason = "by default";
    if (contains(request_.configuredRuntimes, platform.runtime)) {
      reason = "from the configuration";
    } else if (hasOwnRuntime(origin)) {
      reason = "from " + origin.runtimeReason;
    } else if (!request_.fallbackRuntimes.empty()) {
      reason = "from " + request_.fallbackRuntimesOrigin;
    }
    auto group = std::ranges::find_if(runtimesByReason_, [&](const auto& each) { return each.first == reason; });
    if (group == runtimesByReason_.end()) group = runtimesByReason_.insert(group, {reason, {}});
    addOnce(group->second, nameOf(platform.runtime));
  }
}

bool PlatformChoice::allows(const SupportedSystems& systems, Target target) {
  if (!namedTargets_.empty() || systems.empty() || contains(systems, infoOf(target).os)) return true;
  // A type that is only for browsers or phones is in the desktop's build all the same, and baselines have it there.
  if (isUsual(target) && !fallbackFor(systems)) return true;
  // This is asked for each type, so no string is made where the list has it.
  constexpr std::string_view kAttribute = "[SupportedOSPlatform]";
  if (!contains(exclusions_, kAttribute)) exclusions_.emplace_back(kAttribute);
  return false;
}

std::optional<Target> PlatformChoice::fallbackFor(const SupportedSystems& systems) {
  for (const OperatingSystem system : systems) {
    for (const Target target : kUsualTargets) {
      if (infoOf(target).os == system && infoOf(target).architecture == Architecture::X64) return target;
    }
  }
  return std::nullopt;
}

std::string PlatformChoice::describeTargetChoice(std::span<const Platform> used) const {
  if (!request_.targetsOrigin.empty()) {
    return fmt::format("{} from {}", fmt::join(request_.targets, ", "), request_.targetsOrigin);
  }
  if (!namedTargets_.empty()) return {};
  std::vector<std::string> parts;
  std::vector<std::string_view> others;
  for (const Platform platform : used) {
    if (!isUsual(platform.target)) addOnce(others, nameOf(platform.target));
  }
  const bool usesUsual = std::ranges::any_of(used, [](Platform platform) { return isUsual(platform.target); });
  if (usesUsual && !hasChosenUsualTarget_ && !request_.recordedPlatforms.empty()) {
    parts.push_back("the desktop's from " + request_.fallbackRuntimesOrigin);
  } else if (others.empty() || usesUsual) {
    parts.push_back(fmt::format(
        "{} by default{}",
        request_.defaultTargets == Request::DefaultTargets::All ? "all targets" : "this machine and win-x86",
        exclusions_.empty() ? "" : fmt::format(", less those ruled out by {}", listBriefly(exclusions_))));
  }
  if (!others.empty()) {
    parts.push_back(fmt::format("{} from {}", fmt::join(others, ", "),
                                targetOrigins_.empty() ? "the configuration" : listBriefly(targetOrigins_)));
  }
  return fmt::to_string(fmt::join(parts, "; "));
}

std::vector<std::string> PlatformChoice::notes(std::span<const Platform> used) const {
  std::vector<std::string> reasons;
  std::vector<std::string_view> options;
  if (!request_.runtimesOrigin.empty()) {
    reasons.push_back(fmt::format("{} from {}", fmt::join(request_.runtimes, ", "), request_.runtimesOrigin));
  } else if (!runtimesByReason_.empty()) {
    std::vector<std::string> groups;
    groups.reserve(runtimesByReason_.size());
    for (const auto& group : runtimesByReason_) {
      // A solution's projects mostly name the same runtimes, which are then given once.
      const auto isAlike = [&](const auto& other) { return other.second == group.second; };
      if (&*std::ranges::find_if(runtimesByReason_, isAlike) != &group) continue;
      const auto more = std::ranges::count_if(runtimesByReason_, isAlike) - 1;
      groups.push_back(fmt::format("{} {}{}", fmt::join(group.second, " and "), group.first,
                                   more > 0 ? fmt::format(" and {} more", more) : ""));
    }
    reasons.push_back(listBriefly(groups));
  }
  if (!reasons.empty()) options.emplace_back("--runtime");
  if (std::string targets = describeTargetChoice(used); !targets.empty()) {
    reasons.push_back(std::move(targets));
    options.emplace_back("--target");
  }
  std::string line;
  if (!reasons.empty())
    line = fmt::format("Platforms: {} (see {}). ", fmt::join(reasons, "; "), fmt::join(options, ", "));
  line = std::string(trim(line + describeDerived(used)));
  return line.empty() ? std::vector<std::string>() : std::vector{line};
}

}  // namespace clrlayout
