#pragma once

#include <vector>

#include "layout/engine/calls/passed_value.h"
#include "layout/native/clang/records.h"

namespace clrlayout::native {

/// Grades how well a value suits a C type: 2 if it is right, 1 if only a width or an encoding differs, and else 0.
int fitOf(const engine::PassedValue& ours, const CType& theirs, Engine& engine);

/// Gives more for two names that are the same, or of which one holds the other, than any fit can.
int likenessOfNames(std::string_view ours, std::string_view theirs);

/// Two ways to give each item of a shorter list a place in a longer one, in order. Each has the best total score, and
/// they are the same if no other has it.
struct Alignment {
  std::vector<std::size_t> earliest;
  std::vector<std::size_t> latest;
};

/// `scores` has a row for each item of the shorter list, with a column for each of the `longer` ones.
Alignment alignInOrder(const std::vector<std::vector<int>>& scores, std::size_t longer);

}  // namespace clrlayout::native
