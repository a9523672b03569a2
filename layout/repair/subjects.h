#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "layout/native/crosscheck.h"

namespace clrlayout::repair {

/// Counts the comparisons of all kinds, which is what the time of a reading follows.
std::int64_t countComparisons(const native::CrosscheckResult& result);

/// Tells whether a finding is an error, whatever severity the user has chosen for its rule.
bool isErrorByNature(const native::Discrepancy& finding);

/// A type, a function, a callback or a constant, on all platforms. It is fixed whole or not at all.
struct Subject {
  /// The name that a report shows.
  std::string name;
  SourceLocation location;
  /// The platforms on which it was compared, each with the name of the C type if it is a type.
  std::set<std::tuple<Runtime, Target, std::string>> compared;
  /// The platforms on which it has nothing to answer for: it matches, or its differences are excused.
  std::set<std::pair<Runtime, Target>> sound;
  /// The findings that are neither waived nor silenced.
  std::vector<const native::Discrepancy*> open;

  /// Gives the first of those that is an error by nature, or null.
  const native::Discrepancy* firstError() const;
  /// Tells whether it is still compared wherever `before` was.
  bool isComparedAs(const Subject& before) const;
};

/// The keys name a declaration in terms that edits do not change.
using Subjects = std::map<std::string, Subject>;

/// `weigh` is as in CrosscheckOptions, and may be unset. The subjects point into the result.
Subjects subjectsOf(const native::CrosscheckResult& result, const std::function<bool(Diagnostic&)>& weigh);

/// Lists what is worse after an edit than before it, as clauses such as "Packet would no longer match on win-x86".
std::set<std::string> findHarm(const Snapshot& oldSource, const Subjects& before, const Snapshot& newSource,
                               const Subjects& after);

/// Adds a clause for each type that has to be compared, and is no longer.
void addLostTypes(const native::CrosscheckResult& before, const native::CrosscheckResult& after,
                  std::set<std::string>& harm);

}  // namespace clrlayout::repair
