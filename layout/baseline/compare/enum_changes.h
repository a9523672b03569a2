#pragma once

#include <vector>

#include "layout/baseline/baseline.h"
#include "layout/baseline/compare/change.h"

namespace clrlayout::baseline {

/// Lists the members whose stored values no longer mean what they did. A new member is no change, since it leaves the
/// meaning of every stored value alone.
std::vector<Change> compareMembers(const EnumValues& before, const EnumValues& after);

}  // namespace clrlayout::baseline
