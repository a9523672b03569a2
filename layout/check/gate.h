#pragma once

#include <optional>

#include "layout/baseline/diff.h"
#include "layout/check/outcome.h"
#include "layout/config/configuration.h"

namespace clrlayout::check {

class RuleContext;

enum class BaselineMode : std::uint8_t { Compare, Update };

/// One run of `check`: the rules, the expectations, the baseline and the headers. It owns all that it points to.
class Gate {
 public:
  /// `configuration` is already applied to `request`. Throws InputError where the work cannot be done.
  Gate(Store& store, Request request, Configuration configuration, BaselineMode mode);
  Gate(const Gate&) = delete;
  Gate& operator=(const Gate&) = delete;
  ~Gate() = default;

  Outcome outcome;
  /// Against the baseline, if there is one to compare with.
  std::optional<baseline::Diff> diff;
  /// In Update mode, the text for the baseline file. Absent if layouts are missing, which the file would lose.
  std::optional<std::string> newBaseline;

  const Snapshot& snapshot() const { return *snapshot_; }
  /// Every file that was read, and the baseline.
  std::vector<std::string> inputPaths() const;

 private:
  void loadBaseline();
  std::vector<TypeEntry> typesForBaseline(RuleContext& context);
  void compareWithBaseline(RuleContext& context);
  void prepareUpdate();
  void compareWithHeaders(RuleContext& context);
  /// Absent for a rule that is off.
  std::optional<Severity> severityOf(Code code, Severity usual) const;
  void weigh(std::vector<Diagnostic> findings);

  const io::FileSystem& files_;
  Request request_;
  Configuration configuration_;
  BaselineMode mode_;
  SourceFile baselineFile_;
  std::optional<Snapshot> snapshot_;
  std::optional<baseline::Baseline> stored_;
  baseline::Baseline current_;
  std::vector<std::string> headerPaths_;
};

}  // namespace clrlayout::check
