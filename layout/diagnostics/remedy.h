#pragma once

#include <cstdint>

namespace clrlayout {

/// What would make something readable. One action often cures many diagnostics, so reports group them by this.
enum class Remedy : std::uint8_t {
  /// The diagnostic has a fix of its own, or none.
  Other,
  /// A name is not found, and whatever declares it must be added.
  AddDeclaration,
  /// A type comes from a reference assembly, and the one that runs is needed.
  UseImplementation,
  /// `dotnet restore`
  Restore,
  /// `dotnet build`
  Build,
  /// A shared framework, such as ASP.NET Core, must be installed.
  InstallFramework,
};

}  // namespace clrlayout
