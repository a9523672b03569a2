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

/// "v4.7.2", "8.0.1-preview": the parts that are left out are 0.
std::optional<Version> parseVersion(std::string_view text);

/// What a project is compiled against.
struct TargetFramework {
  enum class Family : std::uint8_t { Core, Framework, Standard };

  Family family = Family::Core;
  Version version{};
  /// The suffix of "net8.0-windows10.0.19041.0", in lower case.
  std::string system;
  Version systemVersion{};

  /// ".NETCoreApp"
  std::string_view identifier() const;
  /// "4.7.2", "8.0"
  std::string versionText() const;
  /// The C# that came out with it: "7.3", "12.0".
  std::string languageVersion() const;

  /// The runtime that it names, or else the nearest one. None for netstandard.
  std::optional<Runtime> runtime() const;
  /// False where `runtime` is only the nearest, and for a system such as Android.
  bool isModelled() const;

  /// NET, NET8_0, NET6_0_OR_GREATER...
  csharp::Symbols symbols() const;
  /// WINDOWS, WINDOWS7_0_OR_GREATER...
  csharp::Symbols systemSymbols() const;

  /// True if a project for this framework can refer to one for `library`.
  bool canUse(const TargetFramework& library) const;
};

/// "net8.0-windows", "net472", "netstandard2.0" or ".NETCoreApp,Version=v8.0".
std::optional<TargetFramework> parseFramework(std::string_view name);

/// The targets that a runtime identifier covers: "win10-x64", "linux-musl-arm64", "unix".
std::vector<Target> targetsOfIdentifier(std::string_view identifier);

}  // namespace clrlayout::project
