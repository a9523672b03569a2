#pragma once

#include <functional>

#include "layout/native/compare/comparison.h"
#include "layout/native/compare/explain/diagnosis.h"
#include "layout/native/compare/pair/byte_types.h"
#include "layout/native/compare/verify/proof.h"

/// The third stage. It puts the names back on what the second found.
namespace clrlayout::native {

/// Gives the finished comparison of a nested pair.
using NestedComparisons = std::function<std::shared_ptr<const Comparison>(const NestedPair&)>;

std::vector<Assumption> explainMatch(const ByteTypes& types, const FieldPairs& pairs, const Proof& proof,
                                     const NestedComparisons& nested);

/// The fixes are for this one target. `settleFixes` holds them to the others.
std::vector<Difference> explainMismatch(const ByteTypes& types, const FieldPairs& pairs, const Diagnosis& diagnosis,
                                        const NestedComparisons& nested);

/// Tells whether a nested pair is one of two named types, which is reported by itself.
bool standsAlone(const ByteTypes& types, const NestedPair& pair);

}  // namespace clrlayout::native
