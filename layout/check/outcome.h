#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "layout/diagnostics/diagnostic.h"

namespace clrlayout::check {

/// What a gate has to tell, in any format.
struct Outcome {
  /// These are sorted by file and place.
  std::vector<Diagnostic> findings;
  std::int64_t typeCount = 0;
  /// How many findings a comment or the configuration silenced.
  std::int64_t suppressedCount = 0;
  std::vector<Platform> platforms;
  /// Each is a line that says where a setting came from, or what became of the baseline.
  std::vector<std::string> notes;
  /// The mildest finding that fails the gate.
  Severity threshold = Severity::Error;

  bool failsOn(const Diagnostic& finding) const { return finding.severity >= threshold; }
  bool fails() const {
    return std::ranges::any_of(findings, [&](const Diagnostic& finding) { return failsOn(finding); });
  }
  std::int64_t count(Severity severity) const { return std::ranges::count(findings, severity, &Diagnostic::severity); }
};

}  // namespace clrlayout::check
