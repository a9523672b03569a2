#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "layout/platform/platform.h"
#include "layout/support/bytes.h"
#include "layout/support/source.h"

namespace clrlayout {

/// What a name such as `Point` may mean when it is not a full name.
enum class ShortNames : std::uint8_t {
  /// Any type: of the inputs, else of their references, else of the framework.
  AnyType,
  /// A type that the inputs declare or hold in a field. A gate needs this: when the user renames `Point`, its budget
  /// must not quietly pass to System.Drawing.Point.
  TypesOfTheInputs,
};

/// What to read and lay out, in the user's own words. Empty lists mean the defaults of docs/commands.md.
struct Request {
  std::vector<std::string> paths;
  std::vector<std::string> references;
  std::vector<std::string> targets;
  std::vector<std::string> runtimes;
  /// Each is "SYMBOL", or "win-*:SYMBOL" for some targets only.
  std::vector<std::string> symbols;
  /// Each is a type's name or a glob.
  std::vector<std::string> types;
  ShortNames shortNames = ShortNames::AnyType;
  /// MSBuild properties, by their names in lower case. `-c Release` is {"configuration", "Release"}.
  std::map<std::string, std::string> properties;
  /// What `dotnet build` has left behind is not used.
  bool isSourceOnly = false;
  /// Source files are read by themselves, even where a project compiles them.
  bool keepsFilesLoose = false;
  std::optional<Bytes> vectorWidth;
  /// The number of threads, or 0 for one on each core.
  unsigned jobs = 0;

  enum class DefaultTargets : std::uint8_t { HostAndWinX86, All };
  enum class DefaultRuntimes : std::uint8_t { Newest, All };
  /// Says which targets count where `targets` is empty.
  DefaultTargets defaultTargets = DefaultTargets::All;
  /// Says which of a project's target frameworks count where `runtimes` is empty.
  DefaultRuntimes defaultRuntimes = DefaultRuntimes::Newest;

  /// Where nothing in the inputs names a runtime, these replace the default. A baseline supplies them, so that loose
  /// source is compared on the runtimes that were recorded. The origin is that file's path.
  std::vector<Runtime> fallbackRuntimes;
  std::string fallbackRuntimesOrigin;
  /// The platforms of the baseline that the run is compared with. See `findKeptPlatforms`.
  std::vector<Platform> recordedPlatforms;
  /// Those beyond the usual ones that the configuration names anywhere. They join `all` and the defaults.
  std::vector<Target> configuredTargets;
  std::vector<Runtime> configuredRuntimes;
  /// These name the file that `targets` or `runtimes` came from, and are empty for the command line.
  std::string targetsOrigin;
  std::string runtimesOrigin;

  /// These texts are used in place of the files with the same paths, to try an edit before it is saved.
  std::vector<SourceFile> replacements;
};

}  // namespace clrlayout
