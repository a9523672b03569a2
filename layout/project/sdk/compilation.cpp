#include "layout/project/sdk/compilation.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/project/built/recipe.h"
#include "layout/project/msbuild/items.h"
#include "layout/project/sdk/compiled_files.h"
#include "layout/project/sdk/defined_symbols.h"
#include "layout/project/sdk/project_platforms.h"
#include "layout/project/sdk/project_references.h"
#include "layout/project/sdk/references.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

/// Gives the major version of C#. "latest", "preview" and their like mean the newest.
int languageVersionOf(Evaluation& evaluation, const Build& build) {
  const std::string stated = evaluation.getAndReport("LangVersion");
  if (stated.empty()) return csharp::defaultLanguageVersion(build.runtime.value_or(Runtime::Net48));
  return parseVersion(stated).value_or(Version{csharp::ProgramOptions().languageVersion}).front();
}

void readOptions(Evaluation& evaluation, Items& items, Build& build) {
  csharp::ProgramOptions& options = build.options;
  options.languageVersion = languageVersionOf(evaluation, build);
  options.assembly.name = evaluation.properties.get("AssemblyName").text;
  if (options.assembly.name.empty()) options.assembly.name = stemOf(evaluation.project.path);
  for (const Item& item : items.getAndReport("Using")) {
    options.usings.push_back({.name = item.name,
                              .alias = items.metadata(item, "Alias"),
                              .isStatic = equalsIgnoringCase(items.metadata(item, "Static"), "true")});
  }
  if (equalsIgnoringCase(evaluation.properties.get("GenerateAssemblyInfo").text, "false")) return;
  std::vector<std::string>& friends = options.assembly.internalsVisibleTo;
  for (const Item& item : items.get("InternalsVisibleTo")) friends.push_back(item.name);
  for (const Item& item : items.get("AssemblyAttribute")) {
    if (item.name.find(".InternalsVisibleTo") != std::string::npos)
      friends.push_back(items.metadata(item, "_Parameter1"));
  }
  options.assembly.disablesRuntimeMarshalling =
      evaluation.properties.isTrue("DisableRuntimeMarshalling") ||
      std::ranges::any_of(items.get("AssemblyAttribute"), [](const Item& item) {
        return item.name.starts_with("System.Runtime.CompilerServices.DisableRuntimeMarshalling");
      });
}

}  // namespace

GlobalProperties ProjectRequest::globalProperties(std::string_view solutionPlatform) const {
  GlobalProperties all = ownProperties;
  // MSBuild takes these two from a project that the solution does not list, after the reference has set them.
  if (solution != nullptr && !solution->mappings.contains(path)) {
    all.erase("configuration");
    all.erase("platform");
  }
  all.merge(solution != nullptr ? solution->propertiesFor(path, properties, solutionPlatform)
                                : GlobalProperties(properties));
  return all;
}

Compilation CompilationReader::read(Evaluation& evaluation, std::span<const Target> targets) {
  Compilation compilation;
  const std::optional<TargetFramework> framework = readPlatforms(evaluation, targets, compilation.build);
  compilation.build.framework = unescape(trim(evaluation.properties.get("TargetFramework").text));
  compilation.build.configuration = unescape(evaluation.properties.get("Configuration").text);
  Items items(evaluation,
              {"Compile", "Using", "AssemblyAttribute", "ProjectReference", "Reference", "PackageReference",
               "PackageVersion", "GlobalPackageReference", "FrameworkReference", "Analyzer", "InternalsVisibleTo"},
              {"DefineConstants", "CompilerResponseFile"});
  readSources(evaluation, items, compilation.build);
  readSymbols(evaluation, items, compilation.build);
  readOptions(evaluation, items, compilation.build);
  readProjectReferences(evaluation, items, compilation);
  readReferences(evaluation, items, assetsOf(evaluation), framework, compilation);
  readRecipe(evaluation, compilation);
  for (Diagnostic& warning : evaluation.omissions) {
    std::string what = toString(warning.location);
    compilation.build.missingReferences.push_back(
        {MissingReference::Kind::NotEvaluated, std::move(what), std::move(warning)});
  }
  std::ranges::move(evaluation.diagnostics, std::back_inserter(compilation.diagnostics));
  return compilation;
}

const io::JsonDocument* CompilationReader::assetsOf(Evaluation& evaluation) {
  Properties& properties = evaluation.properties;
  const std::string path = resolvePath(properties.projectFolder(), properties.get("ProjectAssetsFile").text);
  if (!assets_ && evaluation.files.tree.isFile(path)) assets_.emplace(evaluation.files.read(path));
  return assets_ ? &*assets_ : nullptr;
}

void restrictTargets(Build& build, const std::function<bool(Target)>& keeps, std::string_view reason) {
  if (std::ranges::none_of(build.targets, keeps) || std::erase_if(build.targets, std::not_fn(keeps)) == 0) return;
  build.targetsReasons.emplace_back(reason);
}

Diagnostic unmodelledFramework(std::string_view name, const TargetFramework& framework, SourceLocation location) {
  return {.code = Code::ProjectNotEvaluated,
          .severity = Severity::Warning,
          .message = fmt::format("{} is not modelled; the nearest runtime that is, {}, may lay types out differently",
                                 name, nameOf(framework.runtime().value_or(kDefaultRuntime))),
          .location = location};
}

}  // namespace clrlayout::project
