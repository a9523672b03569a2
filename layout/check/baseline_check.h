#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "layout/baseline/diff.h"
#include "layout/check/outcome.h"
#include "layout/config/configuration.h"
#include "layout/native/crosscheck.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout::check {

class OtherInputs;
class RuleContext;

enum class BaselineMode : std::uint8_t {
  Compare,
  /// Replaces the part of the baseline that the run is about, and keeps the rest.
  Update,
  /// Drops the rest as well.
  UpdateAndPrune,
};

/// The baseline's share of a run of `check`. The steps come in the order of these functions, since the baseline has a
/// say in which runtimes are laid out.
class BaselineCheck {
 public:
  /// Reads the file. Throws InputError if it cannot be compared with, or must not be overwritten.
  BaselineCheck(const io::FileSystem& files, std::string path, BaselineMode mode);

  /// Makes the baseline's runtimes the default, for inputs that name none.
  void offerRuntimes(Request& request) const;

  /// Records the types that `patterns` mean, or all of the run's if the configuration has no such list, and gives them.
  std::vector<TypeEntry> record(RuleContext& context, const Request& request,
                                std::optional<std::span<const ConfiguredType>> patterns);

  /// Adds the findings to `context` and a summary to `outcome`. The result points into this object.
  baseline::Diff compare(RuleContext& context, const Request& request, OtherInputs& others, Outcome& outcome);

  /// Gives what the file remembers of the comparison with headers, or null before the first update.
  const baseline::HeaderRecord* recordedHeaders() const { return stored_ ? &stored_->headers : nullptr; }
  SourceLocation location() const { return {&file_}; }

  /// Gives the new text of the file, and says in `outcome` what it drops and keeps. Where it would lose a layout, it
  /// gives nothing if `outcome` fails anyway, and throws InputError if not, so that a refusal never looks like success.
  std::optional<std::string> update(const Snapshot& snapshot, const Request& request, OtherInputs& others,
                                    const native::CrosscheckResult& headers, Outcome& outcome) const;

 private:
  /// Only its path is set, for the findings that have no place in the code.
  SourceFile file_;
  BaselineMode mode_;
  /// This is absent before the first update.
  std::optional<baseline::Baseline> stored_;
  baseline::Baseline current_;
  /// The first of the configured patterns that means no type, if any.
  std::string unmatchedPattern_;
};

}  // namespace clrlayout::check
