#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

#include "layout/project/sdk/target_framework.h"

namespace clrlayout::project {

/// The version of a package or a shared framework, in the order of Semantic Versioning 2.
struct PackageVersion {
  Version numbers{};
  /// What follows the hyphen in "9.0.0-rc.1", in lower case. It is empty for a release.
  std::string label;

  /// Spells the version as the folders of NuGet's cache do: "1.0" is "1.0.0", and "1.2.3.0+abc" is "1.2.3".
  std::string normalized() const;

  std::strong_ordering operator<=>(const PackageVersion& other) const;
  bool operator==(const PackageVersion&) const = default;
};

std::optional<PackageVersion> parsePackageVersion(std::string_view text);

/// Gives the version that NuGet restores for a range such as "1.2", "[1.2]" or "[1.2, 2.0)", which is the lowest in it.
/// Gives nothing where only a feed can tell, as for "1.*" and "(1.2, )".
std::optional<PackageVersion> lowestVersionIn(std::string_view range);

}  // namespace clrlayout::project
