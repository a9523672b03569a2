#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "layout/diagnostics/diagnostic_set.h"
#include "layout/project/programs.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout {

/// Which of the readers' diagnostics count.
enum class Concern : std::uint8_t { AllTypes, NamedTypesOnly };

/// Adds what the readers found, and the load failures, unresolved names and runtime defects of `types`.
void addFindings(DiagnosticSet& set, std::span<const TypeEntry> types, std::span<const ProgramView> programs,
                 Concern concern);

/// The references that could not be found, of each program in which a name does not resolve.
void addMissingReferences(DiagnosticSet& set, std::span<const TypeEntry> types, std::span<const ProgramView> views,
                          const project::Programs& found);

}  // namespace clrlayout
