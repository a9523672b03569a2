#include "layout/baseline/versions.h"

#include <fmt/core.h>

#include "layout/baseline/baseline_file.h"
#include "layout/baseline/narrowing.h"
#include "layout/workspace/findings.h"
#include "layout/workspace/lists.h"

namespace clrlayout::baseline {

Versions::Versions(Request older, Request newer) : before{std::move(older)}, after{std::move(newer)} {
  for (Side* side : {&before, &after}) {
    side->file.path = side->request.paths.front();
    if (!isBaseline(side->file.path)) continue;
    side->snapshot = readBaseline(side->file.path);
    keepPlatforms(side->snapshot, side->request, side->file.path);
  }
  if (before.file.path == "-" && after.file.path == "-") throw InputError("only one side can be standard input");
  // Loose source takes its runtime from the other side, so that side goes first.
  if (after.snapshot.platforms.empty() && isBuildInput(after.file.path)) layOut(after, before);
  if (before.snapshot.platforms.empty()) layOut(before, after);
  if (after.snapshot.platforms.empty()) layOut(after, before);
  narrowToNamedTypes();
  diff = compare(before.snapshot, after.snapshot);
  gatherDiagnostics();

  for (const Side* side : {&after, &before}) {
    if (notes.empty() && side->workspace) notes = side->workspace->platformNotes;
  }
  if (runtimesOf(before.snapshot.platforms) != runtimesOf(after.snapshot.platforms)) {
    notes.push_back(fmt::format("The old layouts are for {}.", describePlatforms(before.snapshot.platforms)));
  }
  if (!diff.onlyBefore.empty())
    notes.push_back(fmt::format("Only in the old: {}.", describePlatforms(diff.onlyBefore)));
  if (!diff.onlyAfter.empty()) notes.push_back(fmt::format("Only in the new: {}.", describePlatforms(diff.onlyAfter)));
}

void Versions::layOut(Side& side, const Side& other) {
  // A type that is asked for may be on one side only, so all are read.
  Request request = side.request;
  request.types.clear();
  const bool followsBaseline = !other.workspace && !other.snapshot.platforms.empty();
  if (followsBaseline || (other.workspace && runtimesOf(other.snapshot.platforms) != std::vector{kDefaultRuntime})) {
    request.fallbackRuntimes = runtimesOf(other.snapshot.platforms);
    request.fallbackRuntimesOrigin = other.file.path;
  }
  if (followsBaseline && request.targets.empty()) {
    for (const Platform platform : other.snapshot.platforms)
      addOnce(request.targets, std::string(nameOf(platform.target)));
    request.targetsOrigin = other.file.path;
    // With all of them named, a type that is for one system would be laid out on the others too.
    if (request.targets.size() == kAllTargets.size()) {
      request.targets.clear();
      request.targetsOrigin.clear();
    }
  }
  Workspace& workspace = side.workspace.emplace(std::move(request));
  std::vector<TypeEntry> types = side.request.types.empty() ? workspace.types : findAll(workspace, side.request.types);
  if (followsBaseline && side.request.types.empty()) addNamedTypes(types, workspace, other.snapshot);
  side.snapshot = takeSnapshot(workspace, types);
  workspace.types = std::move(types);
}

void Versions::narrowToNamedTypes() {
  const std::vector<std::string>& queries = after.request.types;
  if (queries.empty()) return;
  const Snapshot none;
  if (!before.workspace) keepNamedTypes(before.snapshot, queries, after.workspace ? after.snapshot : none);
  if (!after.workspace) keepNamedTypes(after.snapshot, queries, before.workspace ? before.snapshot : none);
  for (const std::string& query : queries) {
    const auto has = [&](Side& side) {
      return side.workspace ? !side.workspace->find(query).empty()
                            : std::ranges::any_of(side.snapshot.types, [&](const TypeSnapshot& type) {
                                return namesType(query, type.name);
                              });
    };
    if (!has(before) && !has(after)) throw InputError(fmt::format("no type matches '{}' on either side", query));
  }
}

void Versions::gatherDiagnostics() {
  DiagnosticSet found;
  for (const Side* side : {&before, &after}) {
    if (!side->workspace) continue;
    if (side->request.types.empty()) {
      for (const Diagnostic& diagnostic : side->workspace->diagnostics) found.add(diagnostic);
    } else {
      addFindings(found, side->workspace->types, side->workspace->programs, Concern::NamedTypesOnly);
    }
  }
  diagnostics = found.sorted(after.snapshot.platforms);
}

bool Versions::fails() const {
  return diff.changesLayouts() || std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity) > 0;
}

std::vector<std::string> Versions::inputPaths() const {
  std::vector<std::string> paths;
  for (const Side* side : {&before, &after}) {
    paths.push_back(side->file.path);
    if (side->workspace) std::ranges::copy(side->workspace->inputPaths(), std::back_inserter(paths));
  }
  return paths;
}

}  // namespace clrlayout::baseline
