#pragma once

#include <string>
#include <vector>

#include "layout/project/msbuild/evaluation.h"
#include "layout/project/programs.h"
#include "layout/project/sdk/packages.h"

namespace clrlayout::project {

struct ProjectReference {
  /// Resolved.
  std::string path;
  /// What the project that refers to it has it built with.
  GlobalProperties properties;

  bool operator==(const ProjectReference&) const = default;
};

/// What a project compiles for one framework, before its references are turned into programs.
struct Compilation {
  Build build;
  std::vector<ProjectReference> projects;
  std::vector<AssemblyReference> assemblies;
  std::vector<Diagnostic> diagnostics;
};

/// Reads the evaluations of one project.
class CompilationReader {
 public:
  /// `targets` are those that it was evaluated for.
  Compilation read(Evaluation& evaluation, std::span<const Target> targets);

 private:
  const io::JsonDocument* assetsOf(Evaluation& evaluation);

  /// One file serves all of a project's frameworks.
  std::optional<io::JsonDocument> assets_;
};

/// Leaves `build` only those of its targets that `keeps`, unless that would be none.
void restrictTargets(Build& build, const std::function<bool(Target)>& keeps, std::string_view reason);

/// The warning for a framework that is not modelled.
Diagnostic unmodelledFramework(std::string_view name, const TargetFramework& framework, SourceLocation location);

}  // namespace clrlayout::project
