#pragma once

#include <span>
#include <string>
#include <vector>

#include "layout/project/programs.h"
#include "layout/workspace/own_platforms.h"
#include "layout/workspace/request.h"

namespace clrlayout {

/// Decides on which platforms each program is laid out, and remembers why, so that a report can say so.
///
/// What the user names wins. Otherwise the runtime is the project's and the targets are the command's defaults, less
/// those that the code rules out. `show` of a net8.0-windows project on Linux thus starts from linux-x64 and win-x86,
/// and is left with win-x86 on net8.0. The defaults and `all` have only the usual platforms. To them come the others
/// that the project or the configuration names, such as browser-wasm for Blazor, or NativeAOT for `PublishAot`.
class PlatformChoice {
 public:
  /// Throws InputError for a name that is not a platform, or a pair that does not exist.
  explicit PlatformChoice(const Request& request);

  /// Lists the platforms by runtime and then by target. `found` is from `findOwnPlatforms`. Throws InputError if there
  /// is none.
  std::vector<Platform> platformsFor(const project::Program& program, const std::vector<OwnPlatform>& found);

  /// Gives false where the targets were not named and `[SupportedOSPlatform]` rules this one out.
  bool allows(const SupportedSystems& systems, Target target);

  /// Picks a target for a type that rules out all the default ones, such as a macOS type under `show` on Linux. There
  /// is none for a type that is only for browsers or phones.
  static std::optional<Target> fallbackFor(const SupportedSystems& systems);

  /// Says in one line why the `used` platforms were chosen, where the user did not name them, and which of them are
  /// derived. The list is empty if there is nothing to say.
  std::vector<std::string> notes(std::span<const Platform> used) const;

 private:
  std::vector<Runtime> runtimesFor(const project::Program& program, const std::vector<OwnPlatform>& own);
  std::vector<Target> targetsFor(const project::Program& program, Runtime runtime, const std::vector<OwnPlatform>& own);
  std::vector<Target> defaultTargetsFor(Runtime runtime, std::vector<Target> allowed,
                                        const std::vector<std::string>& reasons);
  void rememberOrigins(const project::Program& program, const std::vector<OwnPlatform>& own,
                       std::span<const Platform> chosen);
  void refuseNamedPairsThatDoNotExist() const;
  std::string describeTargetChoice(std::span<const Platform> used) const;

  const Request& request_;
  std::vector<Target> namedTargets_;
  std::vector<Runtime> namedRuntimes_;
  /// The names of the runtimes that were inferred, under each reason such as "from App.csproj", in the order of use.
  std::vector<std::pair<std::string, std::vector<std::string_view>>> runtimesByReason_;
  /// This is false where the only usual targets are those that a baseline keeps.
  bool hasChosenUsualTarget_ = false;
  /// The projects that name targets beyond the usual ones.
  std::vector<std::string> targetOrigins_;
  std::vector<std::string> exclusions_;
};

}  // namespace clrlayout
