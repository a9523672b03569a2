#pragma once

#include <span>
#include <utility>
#include <vector>

#include "layout/check/suppressions.h"
#include "layout/config/configuration.h"
#include "layout/model/type_pattern.h"

namespace clrlayout::check {

/// Applies the `clrlayout-ignore` comments and the configuration's `ignore`.
class Silencer {
 public:
  /// Both arguments outlive it. Throws InputError for a faulty comment.
  Silencer(const Snapshot& snapshot, const Configuration& configuration);

  /// Tells whether the finding is silenced everywhere. If it is on some targets only, it loses those platforms.
  bool silences(Diagnostic& finding) const;

 private:
  Suppressions comments_;
  std::span<const Platform> platforms_;
  std::vector<std::pair<const Exemption*, TypePattern>> exemptions_;
};

}  // namespace clrlayout::check
