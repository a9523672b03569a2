#pragma once

#include <functional>
#include <span>
#include <string>

#include "layout/baseline/snapshot.h"

/// A run that is asked about some types or platforms is compared with that part of a baseline.
namespace clrlayout::baseline {

/// Keeps the types that `isWanted`, and as Nested those inside them.
void keepTypes(Snapshot& snapshot, const std::function<bool(const TypeSnapshot&)>& isWanted);

/// Whether one of `queries` means `type`, by its name or because it led to a type of that name in `found`.
bool isNamed(const TypeSnapshot& type, std::span<const std::string> queries, const Snapshot& found);

/// `keepTypes` for those that are `isNamed`.
void keepNamedTypes(Snapshot& snapshot, std::span<const std::string> queries, const Snapshot& found);

/// Keeps the targets and runtimes that `request` names. All runtimes stay if it names none of the snapshot's, since
/// they are then compared across runtimes. Throws InputError, naming `path`, if no target is left.
void keepPlatforms(Snapshot& snapshot, const Request& request, const std::string& path);

/// Adds the types of `older` that `snapshot` lacks, or has only as Nested.
void mergeTypes(Snapshot& snapshot, Snapshot older);

/// Adds what `older` holds for the targets that are not `updated`, on the runtimes that `snapshot` has.
void mergeOtherTargets(Snapshot& snapshot, Snapshot older, std::span<const Target> updated);

/// The types of `workspace` that `queries` mean, each once. A query may match nothing.
std::vector<TypeEntry> findAll(Workspace& workspace, std::span<const std::string> queries);

/// Adds to `types` those that `stored` holds because they were asked for, if the workspace still has them.
void addNamedTypes(std::vector<TypeEntry>& types, Workspace& workspace, const Snapshot& stored);

std::vector<Runtime> runtimesOf(std::span<const Platform> platforms);

}  // namespace clrlayout::baseline
