#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "layout/check/suppressions.h"
#include "layout/config/configuration.h"
#include "layout/model/type_pattern.h"

namespace clrlayout::check {

/// Applies the `clrlayout-ignore` comments and the configuration's `ignore` and `rules`.
class Silencer {
 public:
  /// Both arguments outlive it. Throws InputError for a faulty comment.
  Silencer(const Snapshot& snapshot, const Configuration& configuration);

  enum class Fate : std::uint8_t { Reported, RuleIsOff, Silenced };

  /// Gives the finding the severity that the user has chosen. If it is silenced on some targets only, it loses those
  /// platforms.
  Fate weigh(Diagnostic& finding) const;

 private:
  bool silences(Diagnostic& finding) const;

  const Configuration& configuration_;
  Suppressions comments_;
  std::span<const Platform> platforms_;
  std::vector<std::pair<const Exemption*, TypePattern>> exemptions_;
};

/// Gives a function that weighs the findings of a snapshot, and returns false for those that are not reported.
std::function<bool(Diagnostic&)> weigherFor(const Snapshot& snapshot, const Configuration& configuration);

}  // namespace clrlayout::check
