#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "layout/baseline/baseline.h"
#include "layout/model/type_pattern.h"
#include "layout/workspace/snapshot.h"

/// A run that is asked about some types or platforms is compared with that part of a baseline.
namespace clrlayout::baseline {

/// Tells which types of a stored baseline the `--type` options of a run mean.
class TypeFilter {
 public:
  /// `found` holds what `queries` led to in the code, and outlives the filter. No queries mean every type.
  TypeFilter(std::span<const std::string> queries, const Baseline& found);

  bool operator()(const RecordedType& stored) const;

 private:
  const Baseline* found_;
  bool meansAll_;
  std::vector<TypePattern> patterns_;
};

/// Keeps the types that are wanted. Those inside them stay too, as nested types.
void keepTypes(Baseline& baseline, const std::function<bool(const RecordedType&)>& isWanted);

/// Keeps the targets and runtimes that `request` names. All runtimes stay if it names none of the baseline's, since
/// they are then compared across runtimes. Throws InputError, naming `path`, if no target is left.
void keepPlatforms(Baseline& baseline, const Request& request, const std::string& path);

/// Gives the types of `snapshot` that `queries` mean, each once. A query may match nothing.
std::vector<TypeEntry> findAll(const Snapshot& snapshot, std::span<const std::string> queries);

/// Adds to `types` those that `stored` holds because they were once asked for by name, such as `Box<int>`, if the
/// snapshot still has them. Where there are `queries`, it adds only those that one of their globs matches.
void addNamedTypes(std::vector<TypeEntry>& types, const Snapshot& snapshot, const Baseline& stored,
                   std::span<const std::string> queries);

}  // namespace clrlayout::baseline
