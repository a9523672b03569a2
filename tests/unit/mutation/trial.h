#pragma once

#include <deque>
#include <span>
#include <string>
#include <vector>

#include "layout/native/crosscheck.h"
#include "tests/support/test_inputs.h"
#include "tests/unit/mutation/changes.h"
#include "tests/unit/mutation/truth.h"

namespace clrlayout::mutation {

/// What became of one pair on one target.
struct Finding {
  Target target = Target::LinuxX64;
  /// This is null if the struct was not paired with its own C struct.
  const native::Comparison* comparison = nullptr;
  /// One of the types inside it, compared on its own, is a mismatch.
  bool hasMismatchedPart = false;
  /// This is set unless the pair was skipped or left unpaired.
  std::optional<Truth> truth;
};

/// Runs `crosscheck` on many pairs at once, as one header and one C# file, and finds out the truth about each.
class Trial {
 public:
  Trial(std::span<const Mutant> mutants, LayoutView view, std::span<const Target> targets);

  /// There is one for each target, in their order.
  std::span<const Finding> findingsOf(std::size_t mutant) const { return findings_.at(mutant); }

 private:
  test::TestInputs inputs_;
  native::CrosscheckResult result_;
  std::vector<std::vector<Finding>> findings_;
};

}  // namespace clrlayout::mutation
