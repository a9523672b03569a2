#pragma once

#include <optional>
#include <string>
#include <vector>

#include "layout/check/baseline_check.h"
#include "layout/check/outcome.h"
#include "layout/config/configuration.h"

namespace clrlayout::check {

/// One run of `check`. It lays the inputs out, collects the findings of the expectations, the baseline, the rules and
/// the headers, and then gives each finding the weight that the user has chosen. It owns all that it points to.
class Gate {
 public:
  /// `configuration` is already applied to `request`. Throws InputError where the work cannot be done.
  Gate(Store& store, Request request, Configuration configuration, BaselineMode mode);
  Gate(const Gate&) = delete;
  Gate& operator=(const Gate&) = delete;
  ~Gate() = default;

  Outcome outcome;
  /// How the code differs from the baseline, if there is one to compare with.
  std::optional<baseline::Diff> diff;
  /// After an update, the text for the baseline file. It is absent if the file would lose layouts.
  std::optional<std::string> newBaseline;

  const Snapshot& snapshot() const { return *snapshot_; }
  /// Lists every file that was read, and the baseline.
  std::vector<std::string> inputPaths() const;

 private:
  void requireSomethingToCheck(const RuleContext& context) const;
  void leaveOutOtherInputs(OtherInputs& others);
  void applyRules(RuleContext& context);
  void compareWithHeaders(RuleContext& context, OtherInputs& others, BaselineMode mode);
  void weigh(std::vector<Diagnostic> findings);

  Request request_;
  Configuration configuration_;
  std::optional<BaselineCheck> baseline_;
  std::optional<Snapshot> snapshot_;
  /// This is empty for a gate without headers.
  native::CrosscheckResult headers_;
};

}  // namespace clrlayout::check
