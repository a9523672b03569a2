#pragma once

#include <optional>
#include <vector>

#include "layout/native/compare/verify/fitting.h"

namespace clrlayout::native {

/// One use of a leniency.
struct Excuse {
  Leniency rule{};
  /// The index of the C# field, if it concerns one.
  std::optional<std::size_t> field;
  /// The C field. The route is empty if it concerns none.
  Route route;
};

/// Why two types match.
struct Proof {
  /// There is one for each C# field.
  std::vector<Fit> fits;
  /// These leave out what nested comparisons rest on.
  std::vector<Excuse> excuses;
};

/// The second stage, and the only one that decides a verdict. It gives nothing if the types do not match.
std::optional<Proof> proveMatch(const FieldPairs& pairs, Fitting& fitting);

/// Tells whether the C# type may have another size than the C type, because it reaches into a part of open length.
bool mayDifferInSize(const FieldPairs& pairs, const std::vector<Fit>& fits);

}  // namespace clrlayout::native
