#pragma once

#include <functional>
#include <optional>

#include "layout/native/constants/constant_comparison.h"
#include "layout/repair/change.h"
#include "layout/repair/source/workbench.h"

namespace clrlayout::repair {

/// Gives the value that a constant of the same owner has once all are fixed, if that is known.
using FinalValues = std::function<std::optional<std::int64_t>(std::string_view name)>;

/// Adds to `affectedUses` the code that compiles only with the constant's old value, as far as its tokens show.
void noteUsesOfValue(Workbench& bench, Change& change, const native::ConstantComparison& constant,
                     const FinalValues& finalValueOf);

}  // namespace clrlayout::repair
