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

/// Gives those of this project's global properties that MSBuild passes on to the project at `path`.
GlobalProperties propertiesPassedTo(Evaluation& evaluation, const std::string& path) {
  GlobalProperties passed = evaluation.inherited;
  auto framework = passed.extract("targetframework");
  auto identifier = passed.extract("runtimeidentifier");
  if (!framework && !identifier && !passed.contains("selfcontained")) return passed;
  // MSBuild too evaluates the other project without these, to ask which of them it takes.
  auto isSelfContained = passed.extract("selfcontained");
  Evaluation other(evaluation.files, evaluation.files.readProject(path), {.properties = passed});
  if (framework && hasFramework(other.properties, framework.mapped())) passed.insert(std::move(framework));
  if (!isRidAgnostic(other.properties)) {
    passed.insert(std::move(identifier));
    passed.insert(std::move(isSelfContained));
  }
  return passed;
}

/// Says how a referenced project is built: with the properties that are passed on, as the item's metadata changes
/// them. Gives nothing if some of that metadata cannot be evaluated.
std::optional<ProjectRequest> requestFor(Evaluation& evaluation, Items& items, const Item& reference,
                                         const std::string& path) {
  const std::size_t omitted = evaluation.omissions.size();
  ProjectRequest request{.path = path, .properties = propertiesPassedTo(evaluation, path)};
  GlobalProperties stated;
  // A solution's mapping takes the place of these two.
  for (const char* name : {"SetConfiguration", "SetPlatform"}) {
    if (!evaluation.isInSolution) addProperties(stated, items.metadata(reference, name));
  }
  for (const char* name : {"SetTargetFramework", "Properties", "AdditionalProperties"}) {
    addProperties(stated, items.metadata(reference, name));
  }
  for (auto& [name, value] : stated) {
    const bool isMapped = evaluation.isInSolution && (name == "configuration" || name == "platform");
    (isMapped ? request.ownProperties : request.properties)[name] = std::move(value);
  }
  for (const char* name : {"GlobalPropertiesToRemove", "UndefineProperties"}) {
    const std::string removed = toLower(items.metadata(reference, name));
    for (const std::string_view property : split(removed, ";")) request.properties.erase(std::string(property));
  }
  return evaluation.omissions.size() == omitted ? std::optional(std::move(request)) : std::nullopt;
}

}  // namespace

bool isRidAgnostic(Properties& project) {
  const std::string stated = project.get("IsRidAgnostic").text;
  if (!stated.empty()) return !equalsIgnoringCase(stated, "false");
  const bool isExecutable = toLower(project.get("OutputType").text).ends_with("exe");
  if (isExecutable && (!project.isTrue("IsTestProject") || project.isTrue("IsTestingPlatformApplication")))
    return false;
  return project.get("RuntimeIdentifier").text.empty() && project.get("RuntimeIdentifiers").text.empty();
}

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
    } else if (std::optional<ProjectRequest> request = requestFor(evaluation, items, item, *path)) {
      compilation.projects.push_back(std::move(*request));
    }
  }
}

}  // namespace clrlayout::project
