#pragma once

#include <functional>
#include <span>
#include <string>

#include "layout/baseline/baseline.h"

/// A run that is asked about some types or platforms is compared with that part of a baseline.
namespace clrlayout::baseline {

/// Keeps the types that `isWanted`, and as Nested those inside them.
void keepTypes(Baseline& recorded, const std::function<bool(const RecordedType&)>& isWanted);

/// Whether one of `queries` means `type`, by its name or because it led to a type of that name in `found`.
bool isNamed(const RecordedType& type, std::span<const std::string> queries, const Baseline& found);

/// `keepTypes` for those that are `isNamed`.
void keepNamedTypes(Baseline& recorded, std::span<const std::string> queries, const Baseline& found);

/// Keeps the targets and runtimes that `request` names. All runtimes stay if it names none of the baseline's, since
/// they are then compared across runtimes. Throws InputError, naming `path`, if no target is left.
void keepPlatforms(Baseline& recorded, const Request& request, const std::string& path);

/// Adds the types of `older` that `baseline` lacks, or has only as Nested.
void mergeTypes(Baseline& recorded, Baseline older);

/// Adds what `older` holds for the targets that are not `updated`, on the runtimes that `baseline` has.
void mergeOtherTargets(Baseline& recorded, Baseline older, std::span<const Target> updated);

/// The types of `snapshot` that `queries` mean, each once. A query may match nothing.
std::vector<TypeEntry> findAll(const Snapshot& snapshot, std::span<const std::string> queries);

/// Adds to `types` those that `stored` holds because they were asked for, if the snapshot still has them.
void addNamedTypes(std::vector<TypeEntry>& types, const Snapshot& snapshot, const Baseline& stored);

std::vector<Runtime> runtimesOf(std::span<const Platform> platforms);

}  // namespace clrlayout::baseline
