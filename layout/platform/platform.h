#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "layout/support/bytes.h"
#include "layout/support/enum_table.h"

/// A platform is a target (an operating system and a processor) together with a runtime. Each target and each runtime
/// is one row in this file.
namespace clrlayout {

enum class OperatingSystem : std::uint8_t { Windows, Linux, MacOS };

enum class Architecture : std::uint8_t { X86, X64, Arm, Arm64 };

/// The order is that in which reports list targets, and means nothing else.
enum class Target : std::uint8_t { WinX86, WinX64, WinArm64, LinuxX64, LinuxArm, LinuxArm64, OsxX64, OsxArm64 };

struct TargetInfo {
  /// The runtime identifier, as `dotnet publish -r` takes it.
  std::string_view name;
  OperatingSystem os = OperatingSystem::Linux;
  Architecture architecture = Architecture::X64;
  Bytes pointerSize = 8;
};

constexpr std::optional<TargetInfo> targetRow(Target target) {
  using enum OperatingSystem;
  using enum Architecture;
  switch (target) {
    case Target::WinX86: return TargetInfo{"win-x86", Windows, X86, 4};
    case Target::WinX64: return TargetInfo{"win-x64", Windows, X64, 8};
    case Target::WinArm64: return TargetInfo{"win-arm64", Windows, Arm64, 8};
    case Target::LinuxX64: return TargetInfo{"linux-x64", Linux, X64, 8};
    case Target::LinuxArm: return TargetInfo{"linux-arm", Linux, Arm, 4};
    case Target::LinuxArm64: return TargetInfo{"linux-arm64", Linux, Arm64, 8};
    case Target::OsxX64: return TargetInfo{"osx-x64", MacOS, X64, 8};
    case Target::OsxArm64: return TargetInfo{"osx-arm64", MacOS, Arm64, 8};
  }
  return std::nullopt;
}

/// A code base that loads and marshals types. The engine has a folder for each.
enum class RuntimeFamily : std::uint8_t { CoreClr, NetFramework, Mono };

/// The libraries that come with a runtime. They decide which framework types there are, which preprocessor symbols a
/// build defines, and which assemblies can be loaded. They say nothing of the layout algorithms.
enum class ClassLibrary : std::uint8_t {
  /// Those of .NET 5 and later, in the runtime's own version.
  DotNet,
  NetFramework,
  /// The Mono project's own implementation of .NET Framework's libraries, which Unity ships too.
  ClassicMono,
};

struct RuntimeVersion {
  int major = 0;
  int minor = 0;

  auto operator<=>(const RuntimeVersion&) const = default;
};

/// The order is that in which reports list runtimes. To compare versions, use `RuntimeInfo::version` or `isOlder`.
enum class Runtime : std::uint8_t { Net6, Net7, Net8, Net9, Net10, Net11, Net48, Mono };

struct RuntimeInfo {
  std::string_view name;
  /// Ask `familyOf(Platform)` for this. No target overrides it yet, but one may.
  RuntimeFamily usualFamily = RuntimeFamily::CoreClr;
  RuntimeVersion version;
  ClassLibrary library = ClassLibrary::DotNet;
};

constexpr std::optional<RuntimeInfo> runtimeRow(Runtime runtime) {
  using Family = RuntimeFamily;
  using Library = ClassLibrary;
  switch (runtime) {
    case Runtime::Net6: return RuntimeInfo{"net6.0", Family::CoreClr, {6, 0}, Library::DotNet};
    case Runtime::Net7: return RuntimeInfo{"net7.0", Family::CoreClr, {7, 0}, Library::DotNet};
    case Runtime::Net8: return RuntimeInfo{"net8.0", Family::CoreClr, {8, 0}, Library::DotNet};
    case Runtime::Net9: return RuntimeInfo{"net9.0", Family::CoreClr, {9, 0}, Library::DotNet};
    case Runtime::Net10: return RuntimeInfo{"net10.0", Family::CoreClr, {10, 0}, Library::DotNet};
    case Runtime::Net11: return RuntimeInfo{"net11.0", Family::CoreClr, {11, 0}, Library::DotNet};
    case Runtime::Net48: return RuntimeInfo{"net48", Family::NetFramework, {4, 8}, Library::NetFramework};
    case Runtime::Mono: return RuntimeInfo{"mono", Family::Mono, {6, 8}, Library::ClassicMono};
  }
  return std::nullopt;
}

inline constexpr std::array kAllTargets = EnumTable<Target, targetRow>::kKeys;
inline constexpr std::array kAllRuntimes = EnumTable<Runtime, runtimeRow>::kKeys;

inline constexpr Runtime kDefaultRuntime = Runtime::Net10;

struct Platform {
  Target target = Target::LinuxX64;
  Runtime runtime = kDefaultRuntime;

  bool operator==(const Platform&) const = default;
};

const TargetInfo& infoOf(Target target);
const RuntimeInfo& infoOf(Runtime runtime);

/// Tells whose layout algorithms apply. This takes a platform because one release of .NET can ship different runtimes
/// for different targets, as it ships Mono for browsers.
RuntimeFamily familyOf(Platform platform);

/// Gives 8 for a runtime with the libraries of .NET 8, and nothing for one with those of .NET Framework or Mono.
std::optional<int> dotNetVersionOf(Runtime runtime);

/// Orders runtimes by the age of their libraries: .NET Framework, classic Mono, and then .NET by version.
bool isOlder(Runtime a, Runtime b);

std::string_view nameOf(Target target);
std::string_view nameOf(Runtime runtime);
/// Gives both names, as in "linux-x64 net10.0".
std::string nameOf(Platform platform);

std::optional<Target> findTarget(std::string_view name);
std::optional<Runtime> findRuntime(std::string_view name);

/// Returns false for a pair that was never shipped, such as net48 on Linux.
bool exists(Platform platform);

/// Gives the target that this program was built for.
Target hostTarget();

/// Names a set of platforms briefly, as in "win-x86, win-x64 on net8.0, net10.0; all targets on mono".
std::string describePlatforms(std::span<const Platform> platforms);

}  // namespace clrlayout
