#pragma once

#include <span>
#include <string>
#include <vector>

#include "layout/project/programs.h"
#include "layout/workspace/request.h"

namespace clrlayout {

/// Decides on which platforms each program is laid out, and remembers why.
class PlatformChoice {
 public:
  /// Throws InputError for a name that is not a platform, or a pair that does not exist.
  explicit PlatformChoice(const Request& request);

  /// By runtime, then by target. Throws InputError if there is none.
  std::vector<Platform> platformsFor(const project::Program& program);

  /// False where the targets were not named and `[SupportedOSPlatform]` rules this one out.
  bool allows(const SupportedSystems& systems, Target target);

  /// A target for a type that rules out all the default ones.
  static Target fallbackFor(const SupportedSystems& systems);

  /// Why `used` were chosen, where they were inferred, and which of them are derived.
  std::vector<std::string> notes(std::span<const Platform> used) const;

 private:
  std::vector<Runtime> runtimesFor(const project::Program& program);
  std::vector<Target> targetsFor(const project::Build& build, Runtime runtime);
  void refuseNamedPairsThatDoNotExist() const;

  const Request& request_;
  std::vector<Target> namedTargets_;
  std::vector<Runtime> namedRuntimes_;
  std::vector<std::string> runtimeReasons_;
  std::vector<std::string> exclusions_;
};

}  // namespace clrlayout
