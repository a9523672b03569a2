#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>

#include "layout/platform/platform.h"

namespace clrlayout::baseline {

/// How a type stood to the C headers on one platform when the baseline was written.
struct RecordedComparison {
  /// The C type that it was compared with. This is absent for a type that was not compared, and empty for a C type
  /// without a name.
  std::optional<std::string> nativeType;
  /// The keys of the differences that waivers accepted.
  std::set<std::string> waived;

  bool operator==(const RecordedComparison&) const = default;
};

struct PlatformOrder {
  bool operator()(Platform a, Platform b) const {
    return std::tie(a.runtime, a.target) < std::tie(b.runtime, b.target);
  }
};

/// The comparisons of each type, by its name as a heading shows it. With this a gate can tell that a type has lost its
/// C partner, or that a waiver now hides something else than it was written for.
using HeaderRecord = std::map<std::string, std::map<Platform, RecordedComparison, PlatformOrder>>;

}  // namespace clrlayout::baseline
