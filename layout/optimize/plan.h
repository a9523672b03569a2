#pragma once

#include <optional>
#include <string>
#include <vector>

#include "layout/analysis/reorder.h"
#include "layout/optimize/guards.h"

/// Decides which types to reorder, and makes the edits.
namespace clrlayout::optimize {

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
  /// What the edits give, or for a type that is left alone what its order would.
  std::optional<analysis::Saving> saving;
  FieldOrder order;
  /// False where the search was cut short.
  bool isSmallest = true;
  bool hasFewestMoves = true;
  Obstacle obstacle;
  /// Why no order gains anything.
  std::string whyUnchanged;
  bool isReorderedByRuntime = false;
  /// Where these beat what can be had by moving fields.
  std::optional<analysis::Saving> byAuto;
  std::optional<analysis::EnumNarrowing> byEnums;
};

/// "reordered", "left-alone", "follows", "unchanged"
std::string_view nameOf(Advice::Verdict verdict);

struct Plan {
  /// One for each type of the snapshot.
  std::vector<Advice> advice;
  /// By path.
  std::vector<EditedFile> files;

  std::int64_t count(Advice::Verdict verdict) const;
};

struct PlanOptions : GuardOptions {
  /// Reorder types whose order may carry meaning too. What cannot be rewritten safely is still left alone.
  bool isForced = false;
};

/// `snapshot` was made from `request`. The edited files are parsed and laid out again, and the sizes are theirs.
/// Throws InputError if they do not give what was expected.
Plan makePlan(const Snapshot& snapshot, const Request& request, const PlanOptions& options);

}  // namespace clrlayout::optimize
