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

/// Android is apart from Linux, and iOS from macOS, as they are to `OperatingSystem.IsLinux()` and its kin.
enum class OperatingSystem : std::uint8_t { Windows, Linux, MacOS, Browser, Android, Ios };

enum class Architecture : std::uint8_t { X86, X64, Arm, Arm64, Wasm };

/// The order is that in which reports list targets. The eight of `kUsualTargets` come first.
enum class Target : std::uint8_t {
  WinX86,
  WinX64,
  WinArm64,
  LinuxX64,
  LinuxArm,
  LinuxArm64,
  OsxX64,
  OsxArm64,
  LinuxMuslX64,
  LinuxMuslArm64,
  BrowserWasm,
  AndroidArm,
  AndroidArm64,
  AndroidX64,
  IosArm64,
};

struct TargetInfo {
  /// The runtime identifier, as `dotnet publish -r` takes it.
  std::string_view name;
  OperatingSystem os = OperatingSystem::Linux;
  Architecture architecture = Architecture::X64;
  Bytes pointerSize = 8;
  /// The C library is musl, where Linux otherwise has glibc.
  bool isMusl = false;

  constexpr bool isApple() const { return os == OperatingSystem::MacOS || os == OperatingSystem::Ios; }
  constexpr bool isMobile() const { return os == OperatingSystem::Android || os == OperatingSystem::Ios; }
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
    case Target::LinuxMuslX64: return TargetInfo{"linux-musl-x64", Linux, X64, 8, true};
    case Target::LinuxMuslArm64: return TargetInfo{"linux-musl-arm64", Linux, Arm64, 8, true};
    case Target::BrowserWasm: return TargetInfo{"browser-wasm", Browser, Wasm, 4};
    case Target::AndroidArm: return TargetInfo{"android-arm", Android, Arm, 4};
    case Target::AndroidArm64: return TargetInfo{"android-arm64", Android, Arm64, 8};
    case Target::AndroidX64: return TargetInfo{"android-x64", Android, X64, 8};
    case Target::IosArm64: return TargetInfo{"ios-arm64", Ios, Arm64, 8};
  }
  return std::nullopt;
}

/// A code base that loads and marshals types. The engine has a folder for each.
enum class RuntimeFamily : std::uint8_t {
  CoreClr,
  NetFramework,
  /// Classic Mono, and the Mono that .NET ships for browsers and phones. The runtime's `library` tells them apart.
  Mono,
  NativeAot,
  Il2Cpp,
};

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
/// The eight of `kUsualRuntimes` come first.
enum class Runtime : std::uint8_t {
  Net6,
  Net7,
  Net8,
  Net9,
  Net10,
  Net11,
  Net48,
  Mono,
  NativeAot8,
  NativeAot9,
  NativeAot10,
  NativeAot11,
  Il2Cpp,
};

struct RuntimeInfo {
  std::string_view name;
  /// Ask `familyOf(Platform)` for this, since a target may override it.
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
    case Runtime::NativeAot8: return RuntimeInfo{"nativeaot8.0", Family::NativeAot, {8, 0}, Library::DotNet};
    case Runtime::NativeAot9: return RuntimeInfo{"nativeaot9.0", Family::NativeAot, {9, 0}, Library::DotNet};
    case Runtime::NativeAot10: return RuntimeInfo{"nativeaot10.0", Family::NativeAot, {10, 0}, Library::DotNet};
    case Runtime::NativeAot11: return RuntimeInfo{"nativeaot11.0", Family::NativeAot, {11, 0}, Library::DotNet};
    case Runtime::Il2Cpp: return RuntimeInfo{"il2cpp", Family::Il2Cpp, {}, Library::ClassicMono};
  }
  return std::nullopt;
}

inline constexpr std::array kAllTargets = EnumTable<Target, targetRow>::kKeys;
inline constexpr std::array kAllRuntimes = EnumTable<Runtime, runtimeRow>::kKeys;

/// These are what `all` and the defaults stand for. Any other counts only where the user or a project names it, so that
/// a baseline or a budget for "all targets" keeps its meaning when a platform is added.
inline constexpr std::span kUsualTargets = std::span(kAllTargets).first<8>();
inline constexpr std::span kUsualRuntimes = std::span(kAllRuntimes).first<8>();

constexpr bool isUsual(Target target) {
  return target <= kUsualTargets.back();
}

constexpr bool isUsual(Runtime runtime) {
  return runtime <= kUsualRuntimes.back();
}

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

/// Gives the NativeAOT that a project for this version of .NET is published with, if that version has one.
std::optional<Runtime> nativeAotOf(Runtime runtime);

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
