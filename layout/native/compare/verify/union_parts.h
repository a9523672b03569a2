#pragma once

#include <vector>

#include "layout/native/compare/verify/fitting.h"

namespace clrlayout::native {

/// All the bytes of a union can be covered while some of its members, or some of their fields, have no C# field. This
/// gives the route to the first such field of each union, and of each struct in one.
std::vector<Route> findUnusedUnionParts(const FieldPairs& pairs, const std::vector<Fit>& fits, Fitting& fitting);

}  // namespace clrlayout::native
