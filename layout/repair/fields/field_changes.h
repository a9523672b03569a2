#pragma once

#include <map>
#include <optional>
#include <set>

#include "layout/native/compare/explain/settle_fixes.h"
#include "layout/repair/fields/field_job.h"

namespace clrlayout::repair {

/// Turns the remedies for types into changes.
class FieldChanges {
 public:
  /// The workbench outlives it.
  explicit FieldChanges(Workbench& bench);

  /// The finding is a difference of a type. Throws Declined.
  Change changeFor(const native::Discrepancy& finding);

 private:
  std::vector<native::Remedy> restOfPrefix(const FieldJob& job);
  const native::Discrepancy* innermostOf(const native::Discrepancy& finding) const;

  Workbench& bench_;
  /// The types that have a waived or silenced difference.
  std::set<const TypeLayout*> excused_;
  std::multimap<const TypeLayout*, const native::Discrepancy*> ownFindings_;
  std::optional<native::FixSettler> settler_;
};

}  // namespace clrlayout::repair
