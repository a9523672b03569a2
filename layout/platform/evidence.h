#pragma once

#include <string_view>

#include "layout/platform/platform.h"

namespace clrlayout {

/// What the answers for a platform rest on.
struct Evidence {
  /// The release that is modelled, such as "10.0.12".
  std::string_view version;
  /// How many types its recording holds. It is 0 for a platform that is derived.
  int measuredTypes = 0;
  /// For a measured platform this says how it was run, as in "under Wine". For a derived one it names the platforms
  /// that it is derived from.
  std::string_view basis;
  /// For a derived platform that is held to what its own compiler emits, how many types that was compared for.
  int emittedTypes = 0;

  bool isMeasured() const { return measuredTypes > 0; }
};

Evidence evidenceFor(Platform platform);

}  // namespace clrlayout
