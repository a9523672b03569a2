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

namespace clrlayout {

enum class Target : std::uint8_t { WinX86, WinX64, WinArm64, LinuxX64, LinuxArm, LinuxArm64, OsxX64, OsxArm64 };

enum class Runtime : std::uint8_t { Net6, Net7, Net8, Net9, Net10, Net11, Net48, Mono };

enum class OperatingSystem : std::uint8_t { Windows, Linux, MacOS };

enum class Architecture : std::uint8_t { X86, X64, Arm, Arm64 };

inline constexpr std::array kAllTargets{Target::WinX86,   Target::WinX64,     Target::WinArm64, Target::LinuxX64,
                                        Target::LinuxArm, Target::LinuxArm64, Target::OsxX64,   Target::OsxArm64};

inline constexpr std::array kAllRuntimes{Runtime::Net6,  Runtime::Net7,  Runtime::Net8,  Runtime::Net9,
                                         Runtime::Net10, Runtime::Net11, Runtime::Net48, Runtime::Mono};

inline constexpr Runtime kDefaultRuntime = Runtime::Net10;

struct Platform {
  Target target = Target::LinuxX64;
  Runtime runtime = kDefaultRuntime;

  bool operator==(const Platform&) const = default;
};

struct TargetInfo {
  std::string_view name;
  OperatingSystem os;
  Architecture architecture;
  Bytes pointerSize;
};

const TargetInfo& infoOf(Target target);

std::string_view nameOf(Target target);
std::string_view nameOf(Runtime runtime);
/// "linux-x64 net10.0"
std::string nameOf(Platform platform);

std::optional<Target> findTarget(std::string_view name);
std::optional<Runtime> findRuntime(std::string_view name);

/// False for a pair that was never shipped, such as net48 on Linux.
bool exists(Platform platform);

/// The target that this program was built for.
Target hostTarget();

/// Names a set briefly: "win-x86, win-x64 on net8.0, net10.0; all targets on mono".
std::string describePlatforms(std::span<const Platform> platforms);

}  // namespace clrlayout
