#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "tests/unit/mutation/random_pair.h"

namespace clrlayout::mutation {

/// One edit of one side of a pair. Whether it does any harm is for truth.h to say.
struct Change {
  /// One of `changeKinds()`.
  std::string_view kind;
  bool isInC = false;
  /// The suffix of the aggregate, which is empty unless the change is inside a nested type.
  std::string aggregate;
  /// The names, on both sides, of the fields that it is about.
  std::vector<std::string> fields;
};

std::vector<std::string_view> changeKinds();
std::string describe(const Change& change);

struct Mutant {
  Pair pair;
  std::vector<Change> changes;
};

Mutant withOneChange(const Pair& pair, Random& random, const Setting& setting);

/// Makes two changes to fields that keep their names, with another such field between them. Gives the pair with the
/// first, with the second, and with both; or nothing, if the pair has no such fields.
std::optional<std::array<Mutant, 3>> withTwoChanges(const Pair& pair, Random& random, const Setting& setting);

}  // namespace clrlayout::mutation
