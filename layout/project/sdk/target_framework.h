#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "layout/csharp/csharp.h"

namespace clrlayout::project {

using Version = std::array<int, 4>;

/// Reads a version such as "v4.7.2" or "8.0.1-preview". The parts that are left out are 0.
std::optional<Version> parseVersion(std::string_view text);

/// What a project is compiled against, as a target framework moniker names it.
struct TargetFramework {
  enum class Family : std::uint8_t { Core, Framework, Standard };

  Family family = Family::Core;
  Version version{};
  /// The operating system in lower case, and its version, as in "net8.0-windows10.0.19041.0". Most frameworks name
  /// none.
  std::string system;
  Version systemVersion{};

  /// Gives the TargetFrameworkIdentifier, such as ".NETCoreApp".
  std::string_view identifier() const;
  /// Spells the version as "4.7.2" or "8.0".
  std::string versionText() const;
  /// Gives the version of C# that is the default for this framework, such as "7.3" or "12.0".
  std::string languageVersion() const;

  /// Gives the runtime that the framework names, or else the nearest one. It gives nothing for netstandard.
  std::optional<Runtime> runtime() const;
  /// Gives the major version of .NET 5 or later, and 0 for any other framework.
  int dotNetVersion() const { return family == Family::Core && version[0] >= 5 ? version[0] : 0; }
  /// This is false where `runtime` is only the nearest one, and for a system that has no targets of its own, such as
  /// tvOS.
  bool isModelled() const;
  /// This is false where the framework is for one system, and the target has another. tvOS and Mac Catalyst count as
  /// iOS, and WASI as a browser, whose runtime and ABI they share.
  bool runsOn(Target target) const;

  /// Gives the symbols that the SDK defines for the framework, such as NET, NET8_0 and NET6_0_OR_GREATER.
  csharp::Symbols symbols() const;
  /// Gives the symbols that the SDK defines for its system, such as WINDOWS and WINDOWS7_0_OR_GREATER.
  csharp::Symbols systemSymbols() const;

  /// Tells whether a project for this framework can refer to one for `library`.
  bool canUse(const TargetFramework& library) const;
};

/// Reads a name such as "net8.0-windows", "net472", "netstandard2.0" or ".NETCoreApp,Version=v8.0".
std::optional<TargetFramework> parseFramework(std::string_view name);

/// Lists the targets that a runtime identifier such as "win10-x64" or "unix" covers in NuGet's graph, where "linux-x64"
/// also serves musl and Android.
std::vector<Target> targetsOfIdentifier(std::string_view identifier);

/// Lists the targets that a project means by a runtime identifier, where "linux-x64" is that target alone.
std::vector<Target> targetsNamedBy(std::string_view identifier);

/// Gives the system on which a project would be built for a target.
OperatingSystem buildingSystemOf(Target target);

}  // namespace clrlayout::project
