#include "layout/project/sdk/compilation.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/project/msbuild/items.h"
#include "layout/project/sdk/defined_symbols.h"
#include "layout/project/sdk/project_platforms.h"
#include "layout/project/sdk/project_references.h"
#include "layout/project/sdk/references.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

void readSources(Evaluation& evaluation, Items& items, Build& build) {
  ProjectFiles& files = evaluation.files;
  for (const Item& item : items.getAndReport("Compile")) {
    const bool isRegular = item.isOnDisk && !files.tree.isIrregular(item.name);
    if (std::optional<std::string> path = isRegular ? item.name : files.locateFile(item.name)) {
      build.sourceFiles.push_back(std::move(*path));
    } else {
      evaluation.warn(
          fmt::format("the source file {} does not exist, so its types and fields are missing", files.shown(item.name)),
          item.location(), "if the build writes it, build the project first");
    }
  }
  std::unordered_set<std::string> seen;
  files.tree.removeRepeats(build.sourceFiles, seen);
  for (std::string& path : build.sourceFiles) path = files.shown(path);
}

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

Compilation CompilationReader::read(Evaluation& evaluation, std::span<const Target> targets) {
  Compilation compilation;
  const std::optional<TargetFramework> framework = readPlatforms(evaluation, targets, compilation.build);
  Items items(evaluation,
              {"Compile", "Using", "AssemblyAttribute", "ProjectReference", "Reference", "PackageReference",
               "PackageVersion", "GlobalPackageReference", "FrameworkReference", "Analyzer", "InternalsVisibleTo"},
              {"DefineConstants", "CompilerResponseFile"});
  readSources(evaluation, items, compilation.build);
  readSymbols(evaluation, items, compilation.build);
  readOptions(evaluation, items, compilation.build);
  readProjectReferences(evaluation, items, compilation);
  readReferences(evaluation, items, assetsOf(evaluation), framework, compilation);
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
