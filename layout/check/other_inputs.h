#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "layout/baseline/baseline.h"
#include "layout/config/configuration.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout::check {

/// Tells a type that was deleted from one that merely lies outside the PATHs of a run.
///
/// A baseline holds no paths, so the only way to know is to look at the whole code. That is the configuration's
/// `inputs`. Without them it is the current folder or the baseline's, whichever is the outermost that holds the PATHs.
/// It is read only when the run lacks something.
class OtherInputs {
 public:
  /// `run` is the snapshot of `request`, and outlives this object.
  OtherInputs(const Snapshot& run, Request request, const Configuration& configuration);

  /// Tells whether the run reads some of the configured inputs and nothing else, but not all of them.
  bool isRunOnPart();

  /// Tells whether the whole code declares a type that the run's own inputs do not.
  bool declares(const baseline::RecordedType& type);

  /// Tells the same, but also says yes where the other code cannot be read.
  bool mayDeclare(const baseline::RecordedType& type);

  /// Names another program of the whole code that declares a type with the same name as one of the run's, or gives
  /// nothing.
  std::string otherProgramDeclaring(const baseline::RecordedType& type);

  /// Tells whether a name or glob means a type of the whole code, and none of the run's.
  bool aloneMatch(const std::string& nameOrGlob);

  /// Tells whether the whole code is laid out for a platform.
  bool haveTypesOn(Platform platform);

 private:
  /// How the files of the run relate to those of the whole code.
  enum class Overlap : std::uint8_t { Whole, Part, Other };

  /// Finds stored types among the declarations of a snapshot.
  class Declarations {
   public:
    explicit Declarations(const Snapshot& snapshot);
    bool has(const baseline::RecordedType& type) const;
    std::vector<std::string_view> programsDeclaring(std::string_view name) const;

   private:
    const Snapshot& snapshot_;
    /// Each name stands with its program, and once more with none.
    std::set<std::pair<std::string_view, std::string_view>> names_;
  };

  Overlap overlap();
  /// Gives null if the run is the whole, or if the whole cannot be read.
  const Snapshot* whole();
  bool isInRun(const baseline::RecordedType& type);

  const Snapshot& run_;
  Request wholeRequest_;
  bool isConfigured_;
  std::optional<Overlap> overlap_;
  bool hasTriedWhole_ = false;
  std::optional<Snapshot> whole_;
  std::optional<Declarations> inRun_;
  std::optional<Declarations> inWhole_;
};

}  // namespace clrlayout::check
