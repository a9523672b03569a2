#pragma once

#include <string_view>

#include "layout/platform/platform.h"

namespace clrlayout {

/// What the answers for a platform rest on.
struct Evidence {
  /// The release that is modelled: "10.0.12".
  std::string_view version;
  /// How many types its recording holds. 0 for a platform that is derived.
  int measuredTypes = 0;
  /// Measured: how it was run, "under Wine". Derived: from what, "linux-x64 net10.0".
  std::string_view basis;

  bool isMeasured() const { return measuredTypes > 0; }
};

Evidence evidenceFor(Platform platform);

}  // namespace clrlayout
