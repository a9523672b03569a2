#include "layout/baseline/versions.h"

#include <fmt/core.h>

#include "layout/baseline/baseline_file.h"
#include "layout/baseline/empty_inputs.h"
#include "layout/baseline/narrowing.h"
#include "layout/baseline/recorder.h"
#include "layout/model/type_pattern.h"
#include "layout/support/lists.h"
#include "layout/workspace/findings.h"

namespace clrlayout::baseline {

Versions::Versions(Store& store, Request older, Request newer) : before{std::move(older)}, after{std::move(newer)} {
  for (Side* side : {&before, &after}) {
    side->file.path = side->request.paths.front();
    if (!isBaseline(store.files(), side->file.path)) continue;
    side->recorded = readBaseline(store.files(), side->file.path);
    keepPlatforms(side->recorded, side->request, side->file.path);
  }
  if (before.file.path == "-" && after.file.path == "-") throw InputError("only one side can be standard input");
  // Loose source takes its runtime from the other side, so a side that names its own goes first.
  if (!after.isRecorded() && isBuildInput(after.file.path)) layOut(store, after, before);
  if (!before.isRecorded()) layOut(store, before, after);
  if (!after.isRecorded()) layOut(store, after, before);

  const auto hasNothing = [](const Side& side) { return side.snapshot && isLooseWithoutTypes(*side.snapshot); };
  if (hasNothing(before) && hasNothing(after) && after.request.types.empty()) after.snapshot->requireTypes();
  narrowToNamedTypes();
  diff = compare(before.recorded, after.recorded);
  gatherDiagnostics();
  gatherNotes();
}

/// What the user leaves open follows the other side, so that the two have platforms in common.
Request Versions::requestFollowing(const Side& side, const Side& other) {
  // A type that is asked for may be on one side only, so all are read.
  Request request = side.request;
  request.types.clear();
  const std::vector<Runtime> runtimes = runtimesOf(other.recorded.platforms);
  if (other.isStored() || (other.snapshot && runtimes != std::vector{kDefaultRuntime})) {
    request.fallbackRuntimes = runtimes;
    request.fallbackRuntimesOrigin = other.file.path;
  }
  if (other.isStored()) request.recordedPlatforms = other.recorded.platforms;
  if (!other.isStored() || !request.targets.empty()) return request;

  std::vector<std::string> targets;
  for (const Platform platform : other.recorded.platforms) addOnce(targets, std::string(nameOf(platform.target)));
  // If all of them were named, a type that is for one system would be laid out on the others too.
  if (!std::ranges::all_of(kUsualTargets, [&](Target target) { return contains(targets, nameOf(target)); })) {
    request.targets = std::move(targets);
    request.targetsOrigin = other.file.path;
  }
  return request;
}

void Versions::layOut(Store& store, Side& side, const Side& other) {
  const Snapshot& snapshot = side.snapshot.emplace(store, requestFollowing(side, other));
  requireCode(snapshot);
  side.types = side.request.types.empty() ? snapshot.types() : findAll(snapshot, side.request.types);
  if (other.isStored()) addNamedTypes(side.types, snapshot, other.recorded, side.request.types);
  side.recorded = recordLayouts(snapshot, side.types);
}

void Versions::narrowToNamedTypes() {
  const std::vector<std::string>& queries = after.request.types;
  if (queries.empty()) return;
  const Baseline none;
  if (!before.snapshot) keepTypes(before.recorded, TypeFilter(queries, after.snapshot ? after.recorded : none));
  if (!after.snapshot) keepTypes(after.recorded, TypeFilter(queries, before.snapshot ? before.recorded : none));
  for (const std::string& query : queries) {
    const auto has = [&](Side& side) {
      return side.snapshot ? !side.snapshot->find(query).empty()
                           : std::ranges::any_of(side.recorded.types, [&](const RecordedType& type) {
                               return TypePattern(query).matches(type.name);
                             });
    };
    if (!has(before) && !has(after)) throw InputError(fmt::format("no type matches '{}' on either side", query));
  }
}

void Versions::gatherDiagnostics() {
  DiagnosticSet found;
  for (const Side* side : {&before, &after}) {
    if (!side->snapshot) continue;
    if (side->request.types.empty()) {
      for (const Diagnostic& diagnostic : side->snapshot->diagnostics()) found.add(diagnostic);
    } else {
      addFindings(found, side->types, side->snapshot->programs(), Concern::NamedTypesOnly);
    }
  }
  diagnostics = found.sorted(after.recorded.platforms);
}

void Versions::gatherNotes() {
  for (const Side* side : {&after, &before}) {
    if (notes.empty() && side->snapshot) notes = side->snapshot->platformNotes();
  }
  if (runtimesOf(before.recorded.platforms) != runtimesOf(after.recorded.platforms)) {
    notes.push_back(fmt::format("The old layouts are for {}.", describePlatforms(before.recorded.platforms)));
  }
  if (!diff.onlyBefore.empty()) {
    notes.push_back(fmt::format("Only in the old: {}.", describePlatforms(diff.onlyBefore)));
  }
  if (!diff.onlyAfter.empty()) notes.push_back(fmt::format("Only in the new: {}.", describePlatforms(diff.onlyAfter)));
  for (const Side* side : {&before, &after}) {
    if (std::optional<std::string> note = noteOnMissingFacts(side->recorded, side->file.path)) {
      notes.push_back(std::move(*note));
    }
  }
}

bool Versions::fails() const {
  return diff.changesLayouts() || std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity) > 0;
}

std::vector<std::string> Versions::inputPaths() const {
  std::vector<std::string> paths;
  for (const Side* side : {&before, &after}) {
    paths.push_back(side->file.path);
    if (side->snapshot) std::ranges::copy(side->snapshot->inputPaths(), std::back_inserter(paths));
  }
  return paths;
}

}  // namespace clrlayout::baseline
