#pragma once

#include <vector>

#include "layout/baseline/baseline.h"

namespace clrlayout::baseline {

/// One type in two baselines. It is null on the side that lacks it.
struct TypePair {
  const RecordedType* before = nullptr;
  const RecordedType* after = nullptr;
};

/// Pairs types by name and program. Each type of either baseline is in exactly one pair: first come those of `after`,
/// in its order, and then those that only `before` has.
std::vector<TypePair> pairTypes(const Baseline& before, const Baseline& after);

}  // namespace clrlayout::baseline
