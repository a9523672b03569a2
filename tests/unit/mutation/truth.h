#pragma once

#include "tests/unit/mutation/placed.h"

namespace clrlayout::mutation {

/// What a pair really is on one target, from best to worst.
enum class Truth : std::uint8_t {
  /// Each field has its counterpart's bytes and kind. The verdict must be a match without assumptions.
  Exact,
  /// The same, apart from fillers, bit-fields and members of a union that are left out. The verdict must be a match.
  Right,
  /// The pair is wrong, but only the generator can know, since its text is also that of a right pair. Two renamed
  /// fields of one type have changed places, say. Either verdict will do.
  Invisible,
  /// The pair is wrong, but its text is also that of a binding which takes a liberty that the manual allows: explicit
  /// offsets step over a field, say. A match must state an assumption.
  Excusable,
  /// The verdict must be a mismatch.
  Wrong,
};

Truth truthOf(const Placement& c, const Placement& csharp);

}  // namespace clrlayout::mutation
