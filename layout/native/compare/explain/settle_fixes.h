#pragma once

#include <memory>
#include <span>

#include "layout/native/compare/comparison.h"

namespace clrlayout::native {

/// Keeps the fix for one target from breaking another, or a framework of the project. The comparisons of each pair of
/// types must follow one another.
void settleFixes(std::span<Comparison> comparisons, const Snapshot& snapshot);

/// Does that for one pair of types at a time. Both arguments outlive it.
class FixSettler {
 public:
  FixSettler(std::span<const Comparison> comparisons, const Snapshot& snapshot);
  ~FixSettler();

  void settle(std::span<Comparison> pair);

  /// For a remedy of `own` that adds the first field after a prefix, gives those that add the next ones. They end
  /// before a union, a bit-field or a flexible array.
  std::vector<Remedy> restAfter(const Remedy& first, const Comparison& own, std::span<const Comparison> pair);

 private:
  class Work;
  std::unique_ptr<Work> work_;
};

}  // namespace clrlayout::native
