#pragma once

#include <span>
#include <vector>

#include "layout/repair/fields/field_site.h"

namespace clrlayout::repair {

/// One remedy that is being turned into a change.
struct FieldJob {
  Workbench& bench;
  Change& change;
  const native::Remedy& remedy;
  /// The comparison that asks for it, and the difference that it removes.
  const native::Comparison& comparison;
  const native::Difference& difference;

  const TypeDecl& type() const { return *remedy.type->type->decl; }
  const Layout& layout() const { return *layoutIn(*remedy.type, remedy.view); }
  FieldSite siteOf(const FieldLayout& field) const { return {bench, change, field}; }
  /// Gives the C type that `remedy.type` stands for.
  const native::Record& record() const;
  /// Gives the comparisons of the same two types on all platforms.
  std::span<const native::Comparison> pair() const;
  /// Lists the remedies that the comparison has for the same type, this one among them, unless they are waived.
  std::vector<const native::Remedy*> siblings() const;
};

/// Each of these fills in the job's change for some kinds of remedy, or throws Declined.

void retypeField(const FieldJob& job);
/// `more` are the remedies for the fields that follow the first.
void addFields(const FieldJob& job, std::span<const native::Remedy> more);
void addPadding(const FieldJob& job);
void coverBitFields(const FieldJob& job);

/// Removes fields that follow one another, and marks the code that uses them.
void removeFields(const FieldJob& job, std::span<const FieldLayout* const> fields);

}  // namespace clrlayout::repair
