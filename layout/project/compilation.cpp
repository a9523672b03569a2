#include "layout/project/compilation.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/io/text.h"
#include "layout/project/items.h"
#include "layout/project/paths.h"
#include "layout/project/references.h"

namespace clrlayout::project {
namespace {

/// Of a project's frameworks, the one that best stands for each runtime. Those that are not modelled count only if
/// there is no other.
std::vector<std::string> chooseFrameworks(std::string_view list) {
  struct Choice {
    std::string name;
    TargetFramework framework;
  };
  std::vector<Choice> choices;
  for (const std::string_view name : split(list, ";")) {
    if (const auto framework = parseFramework(name)) choices.push_back({std::string(name), *framework});
  }
  if (std::ranges::any_of(choices, [](const Choice& choice) { return choice.framework.isModelled(); })) {
    std::erase_if(choices, [](const Choice& choice) { return !choice.framework.isModelled(); });
  }
  std::ranges::stable_sort(choices, std::greater(), [](const Choice& choice) {
    return std::pair(choice.framework.version, choice.framework.system.empty());
  });
  std::map<std::optional<Runtime>, std::string> byRuntime;
  for (const Choice& choice : choices) byRuntime.try_emplace(choice.framework.runtime(), choice.name);
  std::vector<std::string> names;
  names.reserve(byRuntime.size());
  for (const auto& entry : byRuntime) names.push_back(entry.second);
  return names;
}

std::optional<TargetFramework> readFramework(Evaluation& evaluation, Build& build) {
  std::string name = evaluation.use("TargetFramework");
  if (!evaluation.isSdkStyle) {
    const std::string identifier = evaluation.use("TargetFrameworkIdentifier");
    const std::string version = evaluation.use("TargetFrameworkVersion");
    name = fmt::format("{},Version={}", identifier.empty() ? ".NETFramework" : identifier,
                       version.empty() ? "v4.0" : version);
  }
  const SourceLocation location{evaluation.project.source};
  std::optional<TargetFramework> framework = parseFramework(name);
  if (!framework) {
    if (name.empty()) name = evaluation.use("TargetFrameworks");
    if (!name.empty())
      evaluation.warn(fmt::format("the framework {} is not modelled", name), location, "choose one with --runtime");
    return std::nullopt;
  }
  if (!framework->isModelled()) evaluation.diagnostics.push_back(unmodelledFramework(name, *framework, location));

  build.runtime = framework->runtime();
  const bool impliesSymbols = evaluation.isSdkStyle && !evaluation.properties.isTrue("DisableImplicitFrameworkDefines");
  build.frameworkSymbols = impliesSymbols ? framework->symbols() : csharp::Symbols();
  if (impliesSymbols) build.symbols = framework->systemSymbols();
  if (framework->system == "windows" || framework->system == "macos") {
    const auto system = framework->system == "windows" ? OperatingSystem::Windows : OperatingSystem::MacOS;
    restrictTargets(build, [&](Target target) { return infoOf(target).os == system; }, name);
  }
  return framework;
}

void readTargets(Evaluation& evaluation, Build& build) {
  const std::string identifiers = evaluation.use("RuntimeIdentifiers") + ';' + evaluation.use("RuntimeIdentifier");
  std::set<Target> named;
  for (const std::string_view identifier : split(identifiers, ";")) {
    for (const Target target : targetsOfIdentifier(identifier)) named.insert(target);
  }
  restrictTargets(build, [&](Target target) { return named.contains(target); }, "RuntimeIdentifiers");
  const std::string processor = evaluation.use("PlatformTarget");
  const std::string suffix = '-' + toLower(processor);
  restrictTargets(
      build, [&](Target target) { return nameOf(target).ends_with(suffix); }, "PlatformTarget " + processor);
}

void readSources(Evaluation& evaluation, Items& items, Build& build) {
  ProjectFiles& files = evaluation.files;
  for (const Item& item : items.use("Compile")) {
    const std::optional<std::string> path = item.isOnDisk ? item.name : files.tree.locate(item.name);
    if (path && (item.isOnDisk || FileTree::isFile(*path))) {
      build.sourceFiles.push_back(*path);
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

/// The major version of C#. "latest", "preview" and the like are the newest.
int languageVersionOf(Evaluation& evaluation, const Build& build) {
  const std::string stated = evaluation.properties.get("LangVersion").text;
  if (stated.empty()) return csharp::defaultLanguageVersion(build.runtime.value_or(Runtime::Net48));
  return static_cast<int>(
      parseCount(stated.substr(0, stated.find('.'))).value_or(csharp::ProgramOptions().languageVersion));
}

void readOptions(Evaluation& evaluation, Items& items, Build& build) {
  const std::string symbols = evaluation.use("DefineConstants");
  for (const std::string_view symbol : split(symbols, ";, \t\r\n")) build.symbols.emplace(symbol);
  if (evaluation.properties.isTrue("DisableDiagnosticTracing")) build.symbols.erase("TRACE");

  csharp::ProgramOptions& options = build.options;
  options.languageVersion = languageVersionOf(evaluation, build);
  options.knownSymbols = evaluation.mentionedSymbols;
  options.knownSymbols.insert({"DEBUG", "RELEASE", "TRACE"});
  options.assembly.name = evaluation.properties.get("AssemblyName").text;
  if (options.assembly.name.empty()) options.assembly.name = stemOf(evaluation.project.path);
  for (const Item& item : items.use("Using")) {
    options.usings.push_back({.name = item.name,
                              .alias = items.metadata(item, "Alias"),
                              .isStatic = equalsIgnoringCase(items.metadata(item, "Static"), "true")});
  }
  if (equalsIgnoringCase(evaluation.properties.get("GenerateAssemblyInfo").text, "false")) return;
  options.assembly.disablesRuntimeMarshalling =
      evaluation.properties.isTrue("DisableRuntimeMarshalling") ||
      std::ranges::any_of(items.peek("AssemblyAttribute"), [](const Item& item) {
        return item.name.starts_with("System.Runtime.CompilerServices.DisableRuntimeMarshalling");
      });
}

/// Without LangVersion, a framework has the C# that came out with it.
void readLanguageVersion(Evaluation& evaluation, const std::optional<TargetFramework>& framework, Build& build) {
  constexpr int kBeforeNet5 = 8;
  constexpr int kAheadOfNet = 4;
  const std::string stated = evaluation.use("LangVersion");
  if (const std::optional<Version> version = parseVersion(stated)) {
    build.options.languageVersion = version->front();
  } else if (stated.empty() && framework) {
    const bool isCore = framework->family == TargetFramework::Family::Core;
    build.options.languageVersion = isCore ? std::max(framework->version[0] + kAheadOfNet, kBeforeNet5) : kBeforeNet5;
  }
}

class CompilationReader {
 public:
  Compilation read(Evaluation& evaluation) {
    Compilation compilation;
    const std::optional<TargetFramework> framework = readFramework(evaluation, compilation.build);
    Items items(evaluation, {"Compile", "Using", "AssemblyAttribute", "ProjectReference", "Reference",
                             "PackageReference", "FrameworkReference", "Analyzer"});
    readTargets(evaluation, compilation.build);
    readSources(evaluation, items, compilation.build);
    readOptions(evaluation, items, compilation.build);
    readLanguageVersion(evaluation, framework, compilation.build);
    readReferences(evaluation, items, assetsOf(evaluation), framework, compilation);
    std::ranges::move(evaluation.diagnostics, std::back_inserter(compilation.diagnostics));
    return compilation;
  }

 private:
  const json::Document* assetsOf(Evaluation& evaluation) {
    Properties& properties = evaluation.properties;
    const std::string path = resolvePath(properties.projectFolder(), properties.get("ProjectAssetsFile").text);
    if (!assets_ && FileTree::isFile(path)) assets_.emplace(evaluation.files.read(path));
    return assets_ ? &*assets_ : nullptr;
  }

  /// One file serves all of a project's frameworks.
  std::optional<json::Document> assets_;
};

}  // namespace

void restrictTargets(Build& build, const std::function<bool(Target)>& keeps, std::string_view reason) {
  if (std::ranges::none_of(build.targets, keeps) || std::erase_if(build.targets, std::not_fn(keeps)) == 0) return;
  build.targetsReason.append(build.targetsReason.empty() ? "" : " and ").append(reason);
}

Diagnostic unmodelledFramework(std::string_view name, const TargetFramework& framework, SourceLocation location) {
  return {.code = codes::kProjectNotEvaluated,
          .severity = Severity::Warning,
          .message = fmt::format("{} is not modelled; the nearest runtime that is, {}, may lay types out differently",
                                 name, nameOf(framework.runtime().value_or(kDefaultRuntime))),
          .location = location};
}

std::vector<Compilation> readCompilations(ProjectFiles& files, const std::string& path,
                                          const std::string& solutionFolder) {
  const XmlFile& project = files.readProject(path);
  // Projects that choose their frameworks by system have the most on Windows.
  Evaluation outer(files, project, {.solutionFolder = solutionFolder, .system = OperatingSystem::Windows});
  std::vector<std::string> names;
  if (outer.isSdkStyle && outer.properties.get("TargetFramework").text.empty()) {
    outer.diagnostics.clear();
    names = chooseFrameworks(outer.use("TargetFrameworks"));
  }
  const std::vector<Diagnostic> aboutFrameworks = names.empty() ? std::vector<Diagnostic>() : outer.diagnostics;
  if (names.empty()) names.emplace_back();

  CompilationReader reader;
  std::vector<Compilation> compilations;
  for (const std::string& name : names) {
    for (const OperatingSystem system : {OperatingSystem::Windows, OperatingSystem::Linux, OperatingSystem::MacOS}) {
      Evaluation evaluation(files, project, {name, solutionFolder, system});
      Build& build = compilations.emplace_back(reader.read(evaluation)).build;
      if (!evaluation.properties.dependsOnSystem()) break;
      std::ranges::copy_if(kAllTargets, std::back_inserter(build.variantFor),
                           [&](Target target) { return infoOf(target).os == system; });
    }
  }
  std::ranges::copy(aboutFrameworks, std::back_inserter(compilations.front().diagnostics));
  return compilations;
}

}  // namespace clrlayout::project
