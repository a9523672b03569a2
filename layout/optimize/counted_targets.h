#pragma once

#include <vector>

#include "layout/analysis/reorder.h"

namespace clrlayout::optimize {

/// The targets on which a saving is worth a change of the source.
///
/// Every target is laid out by default, so that no advice makes a type larger anywhere. But few programs still run
/// with 32 bits, so such a target counts only if the command line, the configuration or a project names it, or if the
/// type exists on no other.
class CountedTargets {
 public:
  CountedTargets(const Snapshot& snapshot, const Request& request);

  /// Gives the sizes of `saving` on the platforms that count. There is at least one, but none of them may gain.
  analysis::Saving countedPartOf(const analysis::Saving& saving) const;

  /// This is 0 for a saving that is not worth telling.
  Bytes bytesSaved(const analysis::Saving& saving) const { return countedPartOf(saving).bytes(); }
  Bytes totalSaved(const analysis::Saving& saving) const { return countedPartOf(saving).total(); }

 private:
  std::vector<Target> targets_;
};

}  // namespace clrlayout::optimize
