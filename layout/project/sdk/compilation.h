#pragma once

#include <string>
#include <vector>

#include "layout/project/msbuild/evaluation.h"
#include "layout/project/msbuild/solution.h"
#include "layout/project/programs.h"
#include "layout/project/sdk/packages.h"

namespace clrlayout::project {

/// A project, and how it is to be built.
struct ProjectRequest {
  /// The resolved path of the project file.
  std::string path;
  /// The global properties that it is built with and passes on. In a solution, they are the solution's.
  GlobalProperties properties;
  /// Further global properties, which override those and what the solution maps them to, and are not passed on.
  GlobalProperties ownProperties;
  /// Each target may get its own Platform and RuntimeIdentifier (see variants.h).
  bool choosesPlatform = true;
  bool choosesIdentifier = true;
  /// The solution through which it was reached, or null.
  const Solution* solution = nullptr;

  /// Gives all its global properties. `solutionPlatform` is as for Solution::propertiesFor.
  GlobalProperties globalProperties(std::string_view solutionPlatform = {}) const;
  bool operator==(const ProjectRequest&) const = default;
};

/// The ways in which a project can be built, as far as they matter to a project that refers to it.
struct BuildChoices {
  /// The entries of TargetFrameworks, unless one framework is set.
  std::vector<std::string> frameworks;
  /// Some target has got a Platform although AnyCPU would do, or a RuntimeIdentifier, that nobody asked for.
  bool choosesPlatform = false;
  bool choosesIdentifier = false;
  bool isRidAgnostic = true;
  /// Its own builds for each target would give the projects that it refers to their Platform or RuntimeIdentifier.
  bool passesPlatformOn = false;
  bool passesIdentifierOn = false;
};

/// What a project compiles for one framework, before its references are turned into programs.
struct Compilation {
  Build build;
  std::vector<ProjectRequest> projects;
  std::vector<AssemblyReference> assemblies;
  /// The paths of the packages' analyzers, and of the build files that a restore would import from them.
  std::vector<std::string> analyzers;
  std::vector<std::string> packageBuildFiles;
  /// The names of the packages whose files were not found.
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
