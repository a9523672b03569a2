#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "layout/diagnostics/diagnostic_set.h"
#include "layout/project/installed/shared_frameworks.h"
#include "layout/project/programs.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout {

using DeclsByModule = std::unordered_map<const Module*, std::vector<const TypeDecl*>>;

/// Gives the declarations of `types` and of all that their layouts rest on.
DeclsByModule dependenciesOf(std::span<const TypeEntry> types);

/// Says which of the readers' diagnostics count. When the user names types, an error elsewhere must not fail the run.
enum class Concern : std::uint8_t { AllTypes, NamedTypesOnly };

/// Says what would give an unresolved type its layout.
Remedy remedyFor(const TypeLayout& type);

/// Adds the syntax errors of the programs, and the readers' warnings about `types` and all that they rest on.
void addReaderFindings(DiagnosticSet& set, std::span<const TypeEntry> types, std::span<const ProgramView> programs,
                       Concern concern);

/// Adds the load failures, unresolved names and runtime defects of `types`. A type that is unresolved because of one of
/// the `known` errors, such as a syntax error, is not reported a second time.
void addLayoutFindings(DiagnosticSet& set, std::span<const TypeEntry> types, std::span<const Diagnostic> known);

/// Adds both of the above.
void addFindings(DiagnosticSet& set, std::span<const TypeEntry> types, std::span<const ProgramView> programs,
                 Concern concern);

/// Adds the packages and assemblies that could not be found, but only for programs in which some name does not
/// resolve. Most types need none of them, so their absence is no news until then.
void addMissingReferences(DiagnosticSet& set, std::span<const TypeEntry> types, std::span<const ProgramView> views,
                          const project::Programs& found, project::SharedFrameworks& frameworks);

}  // namespace clrlayout
