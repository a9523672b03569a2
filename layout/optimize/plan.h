#pragma once

#include <optional>
#include <string>
#include <vector>

#include "layout/analysis/reorder.h"
#include "layout/optimize/guarded_rewriter.h"

/// Decides which types to reorder, and makes the edits.
namespace clrlayout::optimize {

/// Why no other order of a type's own fields is advised.
enum class NoGain : std::uint8_t {
  NotLaidOut,
  TooFewFields,
  RuntimeReorders,
  NoPadding,
  StatedLayout,
  FieldsDifferByPlatform,
  AlreadySmallest,
  OnlyOn32BitTargets,
  NestsTooDeeply,
};

/// All that there is to say about one type.
struct Advice {
  enum class Verdict : std::uint8_t {
    Reordered,
    /// Another order is smaller, but there is an obstacle.
    LeftAlone,
    /// It shrinks because a type inside it does.
    Follows,
    /// Nothing is gained by another order.
    Unchanged,
  };

  const TypeEntry* entry = nullptr;
  Verdict verdict = Verdict::Unchanged;
  /// What the edits save. For a type that is left alone, it is what its order would save.
  std::optional<analysis::Saving> saving;
  FieldOrder order;
  /// These are false where the search was cut short.
  bool isSmallest = true;
  bool hasFewestMoves = true;
  /// This is set exactly when the verdict is LeftAlone.
  std::optional<Obstacle> obstacle;
  /// This is always set when the verdict is Unchanged, and may be when it is Follows.
  std::optional<NoGain> noGain;
  /// These are set where they save more than moving fields does.
  std::optional<analysis::Saving> byAuto;
  std::optional<analysis::EnumNarrowing> byEnums;
};

/// Gives the verdict as JSON spells it, such as "left-alone".
std::string_view nameOf(Advice::Verdict verdict);

/// Words `advice.noGain` as a clause, such as "it has no padding".
std::string describeNoGain(const Advice& advice);

struct Plan {
  /// There is one for each type of the snapshot. Those that save most come first, and equals keep their order.
  std::vector<Advice> advice;
  /// These are sorted by path. Only types of the snapshot are edited, so `--type` limits them.
  std::vector<EditedFile> files;

  std::int64_t count(Advice::Verdict verdict) const;
};

/// `snapshot` was made from `request`. The edited files are parsed and laid out again, and the sizes are theirs.
/// Throws InputError if they do not give what was expected.
Plan makePlan(const Snapshot& snapshot, const Request& request, const RewriteOptions& options);

}  // namespace clrlayout::optimize
