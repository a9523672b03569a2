#pragma once

#include <string>
#include <vector>

#include "layout/project/msbuild/evaluation.h"
#include "layout/project/programs.h"
#include "layout/project/sdk/packages.h"

namespace clrlayout::project {

struct ProjectReference {
  /// The resolved path of the project file.
  std::string path;
  /// The global properties that the project is built with.
  GlobalProperties properties;

  bool operator==(const ProjectReference&) const = default;
};

/// What a project compiles for one framework, before its references are turned into programs.
struct Compilation {
  Build build;
  std::vector<ProjectReference> projects;
  std::vector<AssemblyReference> assemblies;
  /// The paths of the packages' analyzers, and the names of the packages whose files were not found.
  std::vector<std::string> analyzers;
  std::vector<std::string> unreadPackages;
  std::vector<Diagnostic> diagnostics;
};

/// Turns each evaluation of one project into what the compiler would be given.
class CompilationReader {
 public:
  /// `targets` are those that the evaluation stands for.
  Compilation read(Evaluation& evaluation, std::span<const Target> targets);

 private:
  const io::JsonDocument* assetsOf(Evaluation& evaluation);

  /// The project's project.assets.json, which serves all its frameworks and is therefore parsed once.
  std::optional<io::JsonDocument> assets_;
};

/// Removes the targets of a build that `keeps` rejects, and records `reason`. It does nothing if none would be left.
void restrictTargets(Build& build, const std::function<bool(Target)>& keeps, std::string_view reason);

/// Makes the warning for a framework that is not modelled.
Diagnostic unmodelledFramework(std::string_view name, const TargetFramework& framework, SourceLocation location);

}  // namespace clrlayout::project
