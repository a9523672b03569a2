#include "layout/workspace/platform_choice.h"

#include <fmt/format.h>

#include <algorithm>

#include "layout/platform/evidence.h"
#include "layout/platform/platform_names.h"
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
  if (derived.size() == 1) {
    return fmt::format("Not measured: {} is derived from {}.", nameOf(derived[0]), evidenceFor(derived[0]).basis);
  }
  return fmt::format("Derived, not measured: {} (see 'clrlayout targets').", describePlatforms(derived));
}

}  // namespace

PlatformChoice::PlatformChoice(const Request& request)
    : request_(request), namedTargets_(parseTargets(request.targets)), namedRuntimes_(parseRuntimes(request.runtimes)) {
  refuseNamedPairsThatDoNotExist();
}

void PlatformChoice::refuseNamedPairsThatDoNotExist() const {
  if (namesAll(request_.targets) || namesAll(request_.runtimes)) return;
  for (const Runtime runtime : namedRuntimes_) {
    for (const Target target : namedTargets_) {
      if (!exists({target, runtime})) {
        throw InputError(fmt::format("{} does not exist on {}; 'clrlayout targets' lists the platforms",
                                     nameOf(runtime), nameOf(target)));
      }
    }
  }
}

std::vector<Runtime> PlatformChoice::runtimesFor(const project::Program& program) {
  if (!namedRuntimes_.empty()) return namedRuntimes_;
  std::vector<Runtime> runtimes;
  for (const project::Build& build : program.builds) {
    if (build.runtime) addOnce(runtimes, *build.runtime);
  }
  if (runtimes.empty() && !request_.fallbackRuntimes.empty()) {
    for (const Runtime runtime : request_.fallbackRuntimes) {
      addOnce(runtimeReasons_, fmt::format("{} from {}", nameOf(runtime), request_.fallbackRuntimesOrigin));
    }
    return request_.fallbackRuntimes;
  }
  if (runtimes.empty()) {
    addOnce(runtimeReasons_, fmt::format("{} by default", nameOf(kDefaultRuntime)));
    return {kDefaultRuntime};
  }
  std::ranges::sort(runtimes, isOlder);
  if (request_.defaultRuntimes == Request::DefaultRuntimes::Newest) runtimes = {runtimes.back()};
  for (const Runtime runtime : runtimes) {
    addOnce(runtimeReasons_, fmt::format("{} from {}", nameOf(runtime), program.runtimeReason));
  }
  return runtimes;
}

std::vector<Target> PlatformChoice::targetsFor(const project::Build& build, Runtime runtime) {
  const auto isMissing = [&](Target target) { return !exists({target, runtime}); };
  if (!namedTargets_.empty()) {
    std::vector<Target> targets = namedTargets_;
    std::erase_if(targets, isMissing);
    return targets;
  }

  std::vector<Target> targets{kUsualTargets.begin(), kUsualTargets.end()};
  if (request_.defaultTargets == Request::DefaultTargets::HostAndWinX86) targets = {hostTarget(), Target::WinX86};
  if (std::erase_if(targets, isMissing) > 0) addOnce(exclusions_, std::string(nameOf(runtime)));
  if (std::erase_if(targets, [&](Target target) { return !contains(build.targets, target); }) > 0) {
    addOnce(exclusions_, fmt::to_string(fmt::join(build.targetsReasons, " and ")));
  }
  if (targets.empty()) {
    const auto first = std::ranges::find_if_not(build.targets, isMissing);
    if (first != build.targets.end()) targets.push_back(*first);
  }
  return targets;
}

std::vector<Platform> PlatformChoice::platformsFor(const project::Program& program) {
  std::vector<Platform> platforms;
  const std::vector<Runtime> runtimes = runtimesFor(program);
  for (const Runtime runtime : runtimes) {
    for (const Target target : targetsFor(project::buildFor(program, runtime), runtime)) {
      platforms.push_back({target, runtime});
    }
  }
  if (platforms.empty()) {
    throw InputError(fmt::format("{} is for {}, which exists on none of the targets; choose with --target or --runtime",
                                 program.path.empty() ? "the input" : program.path, nameOf(runtimes.front())));
  }
  return platforms;
}

bool PlatformChoice::allows(const SupportedSystems& systems, Target target) {
  const auto isDesktop = [](OperatingSystem system) { return system <= OperatingSystem::MacOS; };
  if (!namedTargets_.empty() || std::ranges::none_of(systems, isDesktop) || contains(systems, infoOf(target).os))
    return true;
  // This is asked for each type, so no string is made where the list has it.
  constexpr std::string_view kAttribute = "[SupportedOSPlatform]";
  if (!contains(exclusions_, kAttribute)) exclusions_.emplace_back(kAttribute);
  return false;
}

Target PlatformChoice::fallbackFor(const SupportedSystems& systems) {
  return *std::ranges::find_if(kUsualTargets, [&](Target target) {
    return infoOf(target).os == std::ranges::min(systems) && infoOf(target).architecture == Architecture::X64;
  });
}

std::vector<std::string> PlatformChoice::notes(std::span<const Platform> used) const {
  std::vector<std::string> lines;
  if (!runtimeReasons_.empty()) {
    lines.push_back(fmt::format("Runtime: {} (--runtime sets it).", listBriefly(runtimeReasons_)));
  }
  if (!request_.runtimesOrigin.empty()) {
    lines.push_back(fmt::format("Runtime: {} from {} (--runtime sets it).", fmt::join(request_.runtimes, ", "),
                                request_.runtimesOrigin));
  }
  if (!request_.targetsOrigin.empty()) {
    lines.push_back(fmt::format("Targets: {} from {} (--target sets them).", fmt::join(request_.targets, ", "),
                                request_.targetsOrigin));
  }
  if (namedTargets_.empty()) {
    lines.push_back(
        fmt::format("Targets: {} by default{} (--target sets them).",
                    request_.defaultTargets == Request::DefaultTargets::All ? "all" : "this machine and win-x86",
                    exclusions_.empty() ? "" : fmt::format(", less those ruled out by {}", listBriefly(exclusions_))));
  }
  if (std::string derived = describeDerived(used); !derived.empty()) lines.push_back(std::move(derived));
  return lines;
}

}  // namespace clrlayout
