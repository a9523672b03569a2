#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "layout/project/programs.h"
#include "layout/workspace/workspace.h"

namespace clrlayout {

/// Collects diagnostics so that one which holds on several platforms stands once, with those platforms.
class DiagnosticSet {
 public:
  void add(const Diagnostic& diagnostic);
  void add(Diagnostic diagnostic, Platform platform);

  /// By file and place. A diagnostic that holds on all of `everywhere` loses its list of platforms.
  std::vector<Diagnostic> sorted(std::span<const Platform> everywhere) const;

 private:
  using Key = std::tuple<std::string, std::uint32_t, std::string_view, std::string, std::string>;
  std::map<Key, Diagnostic> found_;
};

/// Which of the readers' diagnostics count.
enum class Concern : std::uint8_t { AllTypes, NamedTypesOnly };

/// Adds what the readers found, and the load failures, unresolved names and runtime defects of `types`.
void addFindings(DiagnosticSet& set, std::span<const TypeEntry> types, std::span<const ProgramView> programs,
                 Concern concern);

/// The references that could not be found, of each program in which a name does not resolve.
void addMissingReferences(DiagnosticSet& set, std::span<const TypeEntry> types, std::span<const ProgramView> views,
                          const project::Programs& found);

}  // namespace clrlayout
