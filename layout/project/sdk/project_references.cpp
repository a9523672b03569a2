#include "layout/project/sdk/project_references.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

/// Tells whether a project is built for this very framework, which NuGet then prefers to any other.
bool hasFramework(Properties& project, std::string_view framework) {
  const std::string single = project.get("TargetFramework").text;
  const std::string list = unescape(single.empty() ? project.get("TargetFrameworks").text : single);
  return std::ranges::any_of(split(list, ";"),
                             [&](std::string_view name) { return equalsIgnoringCase(name, framework); });
}

/// A library that names no runtime identifier is built without that of the project which refers to it. This follows
/// IsRidAgnostic in Microsoft.NET.Sdk.targets.
bool isRidAgnostic(Properties& project) {
  const std::string stated = project.get("IsRidAgnostic").text;
  if (!stated.empty()) return !equalsIgnoringCase(stated, "false");
  const bool isExecutable = toLower(project.get("OutputType").text).ends_with("exe");
  if (isExecutable && (!project.isTrue("IsTestProject") || project.isTrue("IsTestingPlatformApplication")))
    return false;
  return project.get("RuntimeIdentifier").text.empty() && project.get("RuntimeIdentifiers").text.empty();
}

/// Gives those of this project's global properties that MSBuild passes on to the project at `path`.
GlobalProperties propertiesPassedTo(Evaluation& evaluation, const std::string& path) {
  GlobalProperties passed = evaluation.inherited;
  const auto framework = passed.extract("targetframework");
  const auto identifier = passed.extract("runtimeidentifier");
  if (!framework && !identifier) return passed;
  // MSBuild too evaluates the other project without these two, to ask which of them it takes.
  Evaluation other(evaluation.files, evaluation.files.readProject(path), {.properties = passed});
  if (framework && hasFramework(other.properties, framework.mapped())) passed[framework.key()] = framework.mapped();
  if (identifier && isRidAgnostic(other.properties)) {
    // An empty identifier keeps `chooseVariants` from giving each target its own.
    passed[identifier.key()] = "";
  } else if (identifier && !identifier.mapped().empty()) {
    passed[identifier.key()] = identifier.mapped();
  }
  return passed;
}

/// Gives the global properties of a referenced project: those that are passed on, as the item's metadata changes
/// them.
GlobalProperties propertiesFor(Evaluation& evaluation, Items& items, const Item& reference, const std::string& path) {
  GlobalProperties properties = propertiesPassedTo(evaluation, path);
  for (const char* name :
       {"SetConfiguration", "SetPlatform", "SetTargetFramework", "Properties", "AdditionalProperties"}) {
    addProperties(properties, items.metadata(reference, name));
  }
  for (const char* name : {"GlobalPropertiesToRemove", "UndefineProperties"}) {
    const std::string removed = toLower(items.metadata(reference, name));
    for (const std::string_view property : split(removed, ";")) properties.erase(std::string(property));
  }
  return properties;
}

}  // namespace

void readProjectReferences(Evaluation& evaluation, Items& items, Compilation& compilation) {
  for (const Item& item : items.getAndReport("ProjectReference")) {
    if (equalsIgnoringCase(items.metadata(item, "ReferenceOutputAssembly"), "false")) continue;
    const std::string shown = evaluation.files.shown(item.name);
    const std::optional<std::string> path = evaluation.files.locateFile(item.name);
    if (!path) {
      evaluation.warn(fmt::format("the referenced project {} does not exist", shown), item.location());
    } else if (extensionOf(*path) != ".csproj") {
      compilation.build.missingReferences.push_back(
          {MissingReference::Kind::ProjectInAnotherLanguage,
           shown,
           {.code = Code::ProjectNotEvaluated,
            .severity = Severity::Warning,
            .message = shown + " is not a C# project, so its types are unknown",
            .location = {evaluation.project.source},
            .fix = {"build it, and name its assembly with --reference"}}});
    } else {
      compilation.projects.push_back({*path, propertiesFor(evaluation, items, item, *path)});
    }
  }
}

}  // namespace clrlayout::project
