#include "layout/project/sdk/compilation.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/project/msbuild/items.h"
#include "layout/project/sdk/defined_symbols.h"
#include "layout/project/sdk/project_references.h"
#include "layout/project/sdk/references.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

std::optional<TargetFramework> readFramework(Evaluation& evaluation, Build& build) {
  std::string name = evaluation.getAndReport("TargetFramework");
  if (!evaluation.isSdkStyle) {
    const std::string identifier = evaluation.getAndReport("TargetFrameworkIdentifier");
    const std::string version = evaluation.getAndReport("TargetFrameworkVersion");
    name = fmt::format("{},Version={}", identifier.empty() ? ".NETFramework" : identifier,
                       version.empty() ? "v4.0" : version);
  }
  const SourceLocation location{evaluation.project.source};
  std::optional<TargetFramework> framework = parseFramework(name);
  if (!framework) {
    if (name.empty()) name = evaluation.getAndReport("TargetFrameworks");
    if (!name.empty())
      evaluation.warn(fmt::format("the framework {} is not modelled", name), location, "choose one with --runtime");
    return std::nullopt;
  }
  if (!framework->isModelled()) evaluation.diagnostics.push_back(unmodelledFramework(name, *framework, location));

  build.runtime = framework->runtime();
  build.oldestDotNet = framework->dotNetVersion();
  const bool impliesSymbols = evaluation.isSdkStyle && !evaluation.properties.isTrue("DisableImplicitFrameworkDefines");
  build.frameworkSymbols = impliesSymbols ? framework->symbols() : csharp::Symbols();
  if (impliesSymbols) build.symbols = framework->systemSymbols();
  restrictTargets(build, [&](Target target) { return framework->runsOn(target); }, name);
  return framework;
}

/// Rules out the targets that RuntimeIdentifiers and PlatformTarget exclude. A value that rests on something
/// unevaluated rules nothing out. Neither does one that fits all the `wanted` targets: PlatformTarget is x64 whenever
/// we evaluate for x64, which says nothing about the other targets.
void readTargets(Evaluation& evaluation, std::span<const Target> wanted, Build& build) {
  const auto certain = [&](std::string_view name) {
    const PropertyValue value = evaluation.properties.get(name);
    return value.unevaluated ? std::string() : std::string(trim(value.text));
  };
  const auto restrictTo = [&](const std::function<bool(Target)>& keeps, std::string_view reason) {
    if (!std::ranges::all_of(wanted, keeps)) restrictTargets(build, keeps, reason);
  };
  const auto restrictToIdentifiers = [&](const std::string& list, std::string_view reason) {
    std::set<Target> named;
    for (const std::string_view identifier : split(list, ";")) {
      for (const Target target : targetsOfIdentifier(identifier)) named.insert(target);
    }
    restrictTo([&](Target target) { return named.contains(target); }, reason);
  };
  const std::string identifier = certain("RuntimeIdentifier");
  if (evaluation.isGlobal("runtimeidentifier")) {
    restrictToIdentifiers(identifier, "RuntimeIdentifier " + identifier);
    restrictToIdentifiers(certain("RuntimeIdentifiers"), "RuntimeIdentifiers");
  } else {
    restrictToIdentifiers(certain("RuntimeIdentifiers") + ';' + identifier, "RuntimeIdentifiers");
  }
  const std::string processor = certain("PlatformTarget");
  const std::string suffix = '-' + toLower(processor);
  restrictTo([&](Target target) { return nameOf(target).ends_with(suffix); }, "PlatformTarget " + processor);
}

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
  const std::optional<TargetFramework> framework = readFramework(evaluation, compilation.build);
  Items items(evaluation,
              {"Compile", "Using", "AssemblyAttribute", "ProjectReference", "Reference", "PackageReference",
               "FrameworkReference", "Analyzer", "InternalsVisibleTo"},
              {"DefineConstants", "CompilerResponseFile"});
  readTargets(evaluation, targets, compilation.build);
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
