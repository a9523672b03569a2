#include "layout/project/sdk/project_builds.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "layout/project/sdk/variants.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

/// An entry of TargetFrameworks.
struct NamedFramework {
  std::string name;
  TargetFramework framework;

  bool runsOn(Target target) const {
    if (framework.system.empty()) return true;
    return infoOf(target).os == (framework.system == "windows" ? OperatingSystem::Windows : OperatingSystem::MacOS);
  }
};

std::vector<NamedFramework> parseFrameworks(std::string_view list) {
  std::vector<NamedFramework> frameworks;
  for (const std::string_view name : split(list, ";")) {
    if (const auto framework = parseFramework(name)) frameworks.push_back({std::string(name), *framework});
  }
  return frameworks;
}

/// Chooses the framework that best stands for each runtime: the newest, and one that is for every system. Those that
/// are not modelled count only if there is no other.
std::vector<NamedFramework> chooseFrameworks(std::string_view list) {
  std::vector<NamedFramework> all = parseFrameworks(list);
  const auto isModelled = [](const NamedFramework& each) { return each.framework.isModelled(); };
  if (std::ranges::any_of(all, isModelled)) std::erase_if(all, std::not_fn(isModelled));
  std::ranges::stable_sort(all, std::greater(), [](const NamedFramework& each) {
    return std::pair(each.framework.version, each.framework.system.empty());
  });
  std::map<std::optional<Runtime>, NamedFramework> byRuntime;
  for (const NamedFramework& each : all) byRuntime.try_emplace(each.framework.runtime(), each);
  std::vector<NamedFramework> chosen;
  chosen.reserve(byRuntime.size());
  for (const auto& entry : byRuntime) chosen.push_back(entry.second);
  return chosen;
}

bool compileAlike(const Compilation& a, const Compilation& b) {
  const auto inputsOf = [](const Compilation& each) {
    const Build& build = each.build;
    const csharp::ProgramOptions& options = build.options;
    return std::tie(build.runtime, build.symbols, build.frameworkSymbols, options.knownSymbols, options.languageVersion,
                    options.generators, options.assembly.name, options.assembly.disablesRuntimeMarshalling,
                    each.projects, each.assemblies, build.sourceFiles);
  };
  const auto partsOf = [](const csharp::ProjectUsing& each) { return std::tie(each.name, each.alias, each.isStatic); };
  return inputsOf(a) == inputsOf(b) &&
         std::ranges::equal(a.build.options.usings, b.build.options.usings, {}, partsOf, partsOf);
}

/// The compilations of one framework, which between them cover every target.
class RuntimeBuilds {
 public:
  /// False if `evaluation` serves only those of `variant`'s targets that are on `system`.
  bool add(CompilationReader& reader, Evaluation& evaluation, const Variant& variant, OperatingSystem system) {
    Compilation& compilation = all_.emplace_back(reader.read(evaluation, variant.targets));
    const bool servesAll = !evaluation.properties.dependsOnSystem();
    Build& build = compilation.build;
    std::ranges::copy_if(variant.targets, std::back_inserter(build.variantFor),
                         [&](Target target) { return servesAll || infoOf(target).os == system; });
    if (!variant.onlyPlatforms.empty()) build.options.knownSymbols.clear();
    // Platforms that are not named after processors rule none out.
    if (!variant.onlyPlatforms.empty() && variant.properties.contains("platform")) {
      build.targets.clear();
      build.targetsReason = variant.onlyPlatforms;
    }
    for (const Target target : build.variantFor) {
      if (std::ranges::count(build.targets, target) > 0) {
        allowed_.insert(target);
      } else if (reason_.find(build.targetsReason) == std::string::npos) {
        reason_.append(reason_.empty() ? "" : " and ").append(build.targetsReason);
      }
    }
    return servesAll;
  }

  std::vector<Compilation> finish() {
    if (allowed_.empty()) allowed_.insert(kAllTargets.begin(), kAllTargets.end());
    // What one variant defines, the others lack on purpose.
    csharp::Symbols defined;
    for (const Compilation& each : all_) defined.insert(each.build.symbols.begin(), each.build.symbols.end());
    std::vector<Compilation> distinct;
    for (Compilation& each : all_) {
      Build& build = each.build;
      if (!build.targets.empty()) build.options.knownSymbols.insert(defined.begin(), defined.end());
      build.targets.assign(allowed_.begin(), allowed_.end());
      build.targetsReason = reason_;
      // That a project cannot be built for a target which it rules out is no news.
      if (std::ranges::none_of(build.variantFor, [&](Target target) { return allowed_.contains(target); })) {
        std::ranges::move(std::exchange(each.diagnostics, {}), std::back_inserter(build.missingReferences));
      }
      // Targets that share a build share the work of binding it.
      const auto same =
          std::ranges::find_if(distinct, [&](const Compilation& kept) { return compileAlike(kept, each); });
      if (same == distinct.end()) {
        distinct.push_back(std::move(each));
        continue;
      }
      std::ranges::copy(build.variantFor, std::back_inserter(same->build.variantFor));
      std::ranges::move(build.missingReferences, std::back_inserter(same->build.missingReferences));
      std::ranges::move(each.diagnostics, std::back_inserter(same->diagnostics));
    }
    if (distinct.size() == 1) distinct.front().build.variantFor.clear();
    return distinct;
  }

 private:
  std::vector<Compilation> all_;
  /// The targets that their own variants do not rule out, and what rules out the rest.
  std::set<Target> allowed_;
  std::string reason_;
};

/// Adds the compilations of one framework, for those targets that `isWanted`.
void addVariants(RuntimeBuilds& builds, CompilationReader& reader, Evaluation& plain, const EvaluationSettings& given,
                 const std::function<bool(Target)>& isWanted) {
  for (Variant& variant : chooseVariants(plain, given.properties)) {
    std::erase_if(variant.targets, std::not_fn(isWanted));
    for (const OperatingSystem system : {OperatingSystem::Windows, OperatingSystem::Linux, OperatingSystem::MacOS}) {
      if (std::ranges::none_of(variant.targets, [&](Target target) { return infoOf(target).os == system; })) continue;
      std::optional<Evaluation> own;
      if (variant.properties != given.properties || system != given.system) {
        EvaluationSettings settings = given;
        settings.properties = variant.properties;
        settings.system = system;
        own.emplace(plain.files, plain.project, settings);
      }
      if (builds.add(reader, own ? *own : plain, variant, system)) break;
    }
  }
}

/// Gives the framework that clrlayout.Build follows, if `list` has it and it runs on the same runtime as `usual`.
std::optional<NamedFramework> builtInPlaceOf(const NamedFramework& usual, std::string_view list,
                                             std::string_view built) {
  for (const NamedFramework& each : parseFrameworks(list)) {
    if (equalsIgnoringCase(each.name, built) && each.name != usual.name && each.framework.isModelled() &&
        each.framework.runtime() == usual.framework.runtime()) {
      return each;
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<Compilation> readCompilations(ProjectFiles& files, const ProjectReference& project,
                                          const std::string& solutionFolder) {
  const XmlFile& file = files.readProject(project.path);
  // Projects that choose their frameworks by system have the most on Windows.
  EvaluationSettings settings{.properties = project.properties,
                              .inherited = project.properties,
                              .solutionFolder = solutionFolder,
                              .system = OperatingSystem::Windows};
  Evaluation outer(files, file, settings);
  CompilationReader reader;
  const bool listsFrameworks = outer.isSdkStyle && outer.properties.get("TargetFramework").text.empty();
  const Value list = outer.properties.get("TargetFrameworks");
  const std::string names = listsFrameworks ? unescape(list.text) : "";
  const std::vector<NamedFramework> frameworks = chooseFrameworks(names);
  if (frameworks.empty()) {
    RuntimeBuilds builds;
    addVariants(builds, reader, outer, settings, [](Target /*target*/) { return true; });
    return builds.finish();
  }

  std::vector<Compilation> compilations;
  for (const NamedFramework& usual : frameworks) {
    RuntimeBuilds builds;
    const auto addFramework = [&](const std::string& name, const std::function<bool(Target)>& isWanted) {
      settings.properties["targetframework"] = name;
      Evaluation plain(files, file, settings);
      addVariants(builds, reader, plain, settings, isWanted);
    };
    const auto built = builtInPlaceOf(usual, names, outer.properties.get(kBuiltFramework).text);
    const auto isBuilt = [&](Target target) { return built && built->runsOn(target); };
    addFramework(usual.name, std::not_fn(isBuilt));
    if (built) addFramework(built->name, isBuilt);
    std::ranges::move(builds.finish(), std::back_inserter(compilations));
  }
  outer.diagnostics.clear();
  outer.report(list.doubt, "TargetFrameworks");
  std::ranges::move(outer.diagnostics, std::back_inserter(compilations.front().diagnostics));
  return compilations;
}

}  // namespace clrlayout::project
