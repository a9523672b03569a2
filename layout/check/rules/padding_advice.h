#pragma once

#include <optional>

#include "layout/analysis/reorder.h"
#include "layout/check/rules/context.h"
#include "layout/optimize/counted_targets.h"
#include "layout/optimize/guarded_rewriter.h"

namespace clrlayout::check {

/// The rule CL2201, wasted-padding. It counts the same targets and asks the same guards as `optimize --type`, so that
/// its fix is what that command would do.
class PaddingAdvice {
 public:
  explicit PaddingAdvice(RuleContext& context);

  void adviseOn(const TypeEntry& entry);

 private:
  Fix fixByOrder(const TypeEntry& entry, const analysis::Reordering& best);
  /// Gives null if the files that pin types cannot be read.
  optimize::GuardedRewriter* rewriter();

  RuleContext& context_;
  analysis::SizeAdvisor advisor_;
  optimize::CountedTargets targets_;
  std::optional<optimize::GuardedRewriter> rewriter_;
  bool hasTriedRewriter_ = false;
};

}  // namespace clrlayout::check
