#pragma once

#include <string>
#include <vector>

#include "layout/project/evaluation.h"
#include "layout/project/packages.h"
#include "layout/project/programs.h"

namespace clrlayout::project {

/// What a project compiles for one framework, before its references are turned into programs.
struct Compilation {
  Build build;
  /// Resolved paths.
  std::vector<std::string> projects;
  std::vector<AssemblyReference> assemblies;
  std::vector<Diagnostic> diagnostics;
};

/// One for each runtime that the project names, and for each operating system where that makes a difference.
std::vector<Compilation> readCompilations(ProjectFiles& files, const std::string& path,
                                          const std::string& solutionFolder);

/// Leaves `build` only those of its targets that `keeps`, unless that would be none.
void restrictTargets(Build& build, const std::function<bool(Target)>& keeps, std::string_view reason);

/// The warning for a framework that is not modelled.
Diagnostic unmodelledFramework(std::string_view name, const TargetFramework& framework, SourceLocation location);

}  // namespace clrlayout::project
