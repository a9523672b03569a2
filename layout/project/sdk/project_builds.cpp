// Evaluates a project once for each way in which it can be built, and merges the results that are alike.
//
// As in MSBuild, an outer evaluation reads TargetFrameworks, and an inner one follows for each framework. Each of those
// is repeated for each variant (see variants.h), and for each operating system if it asked which one builds it. With
// the frameworks net48 and net8.0, the platforms AnyCPU and x86, and a symbol for x86 on net8.0 only:
//
//     net48   AnyCPU, x86    compile alike, and become one compilation for all targets
//     net8.0  AnyCPU         is the variant for the x64, ARM and ARM64 targets
//     net8.0  x86            is the variant for the x86 targets

#include "layout/project/sdk/project_builds.h"

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "layout/project/built/recipe.h"
#include "layout/project/sdk/other_configurations.h"
#include "layout/project/sdk/project_references.h"
#include "layout/project/sdk/variants.h"
#include "layout/support/invariant.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

/// An entry of TargetFrameworks.
struct NamedFramework {
  std::string name;
  TargetFramework framework;
};

std::vector<NamedFramework> parseFrameworks(std::string_view list) {
  std::vector<NamedFramework> frameworks;
  for (const std::string_view name : split(list, ";")) {
    if (const auto framework = parseFramework(name)) frameworks.push_back({std::string(name), *framework});
  }
  return frameworks;
}

/// Groups frameworks by their runtime, the newest first. Those that are not modelled count only if there is no other.
std::map<std::optional<Runtime>, std::vector<NamedFramework>> groupFrameworks(std::string_view list) {
  std::vector<NamedFramework> all = parseFrameworks(list);
  const auto isModelled = [](const NamedFramework& each) { return each.framework.isModelled(); };
  if (std::ranges::any_of(all, isModelled)) std::erase_if(all, std::not_fn(isModelled));
  std::ranges::stable_sort(all, std::greater(), [](const NamedFramework& each) { return each.framework.version; });
  std::map<std::optional<Runtime>, std::vector<NamedFramework>> byRuntime;
  for (const NamedFramework& each : all) byRuntime[each.framework.runtime()].push_back(each);
  return byRuntime;
}

/// Chooses which of the frameworks of one runtime stands for a target. The one that clrlayout.Build follows comes
/// first. A usual target then prefers net8.0 to net8.0-windows, but a phone prefers net8.0-android, which it must use.
const NamedFramework& frameworkFor(Target target, const std::vector<NamedFramework>& frameworks,
                                   std::string_view built) {
  return *std::ranges::min_element(frameworks, std::greater(), [&](const NamedFramework& each) {
    const bool runsThere = each.framework.runsOn(target);
    const bool isPreferred = each.framework.system.empty() == isUsual(target);
    // Where none runs on a desktop, one for another desktop is the nearest.
    const bool isForDesktop =
        std::ranges::any_of(kUsualTargets, [&](Target other) { return each.framework.runsOn(other); });
    return std::tuple(runsThere, runsThere && isUsual(target) && equalsIgnoringCase(each.name, built), isPreferred,
                      isForDesktop == isUsual(target));
  });
}

bool compileAlike(const Compilation& a, const Compilation& b) {
  const auto inputsOf = [](const Compilation& each) {
    const Build& build = each.build;
    const csharp::ProgramOptions& options = build.options;
    return std::tie(build.runtime, build.publishedRuntime, build.symbols, build.frameworkSymbols, options.knownSymbols,
                    options.languageVersion, options.assembly.name, options.assembly.disablesRuntimeMarshalling,
                    options.unevaluated, build.framework, build.configuration, each.projects, each.assemblies,
                    build.sharedFrameworks, build.sourceFiles);
  };
  const auto partsOf = [](const csharp::ProjectUsing& each) { return std::tie(each.name, each.alias, each.isStatic); };
  return inputsOf(a) == inputsOf(b) &&
         std::ranges::equal(a.build.options.usings, b.build.options.usings, {}, partsOf, partsOf);
}

/// Collects the compilations for one runtime, which between them cover every target.
class RuntimeBuilds {
 public:
  /// Adds the compilation of a variant on one system, or on any if its evaluation never asked for the system.
  void add(Compilation read, const Variant& variant, OperatingSystem system, bool servesAll) {
    Compilation& compilation = all_.emplace_back(std::move(read));
    Build& build = compilation.build;
    std::ranges::copy_if(variant.targets, std::back_inserter(build.variantFor),
                         [&](Target target) { return servesAll || buildingSystemOf(target) == system; });
    if (!variant.onlyPlatforms.empty()) build.options.knownSymbols.clear();
    // The project has platforms for other processors only, which rules these targets out. Platforms that are not named
    // after processors set no property, and rule nothing out.
    if (!variant.onlyPlatforms.empty() && variant.properties.contains("platform")) {
      build.targets.clear();
      build.targetsReasons = {variant.onlyPlatforms};
    }
    for (const Target target : build.variantFor) {
      if (std::ranges::count(build.targets, target) > 0) {
        allowed_.insert(target);
      } else if (isUsual(target)) {
        for (const std::string& reason : build.targetsReasons) addOnce(reasons_, reason);
      }
    }
  }

  /// Gives the distinct compilations, each of which knows the targets that any of them allows.
  std::vector<Compilation> finish() {
    invariant(!all_.empty(), "every target belongs to a variant");
    if (allowed_.empty()) allowed_.insert(kUsualTargets.begin(), kUsualTargets.end());
    // A symbol that one variant defines is off on purpose in the others.
    csharp::Symbols defined;
    for (const Compilation& each : all_) defined.insert(each.build.symbols.begin(), each.build.symbols.end());
    // Nobody expects a project to build for a browser or a phone that it does not name.
    const auto isExpected = [&](Target target) { return isUsual(target) || allowed_.contains(target); };
    std::vector<Compilation> distinct;
    for (Compilation& each : all_) {
      Build& build = each.build;
      if (!build.targets.empty()) build.options.knownSymbols.insert(defined.begin(), defined.end());
      build.targets.assign(allowed_.begin(), allowed_.end());
      build.targetsReasons = reasons_;
      // It is no news that a project cannot be built for a target which it rules out, so such warnings are kept back
      // until a name does not resolve.
      if (std::ranges::none_of(build.variantFor, [&](Target target) { return allowed_.contains(target); })) {
        for (const Diagnostic& warning : std::exchange(each.diagnostics, {})) {
          build.missingReferences.push_back(
              {MissingReference::Kind::OfRuledOutTarget, toString(warning.location), warning});
        }
      }
      // Targets that share a build share the work of binding it.
      const auto same =
          std::ranges::find_if(distinct, [&](const Compilation& kept) { return compileAlike(kept, each); });
      if (same == distinct.end()) {
        distinct.push_back(std::move(each));
        continue;
      }
      std::ranges::copy(build.variantFor, std::back_inserter(same->build.variantFor));
      mergeRecipes(same->build, build);
      for (const OtherConfiguration& other : build.otherConfigurations) addOnce(same->build.otherConfigurations, other);
      if (std::ranges::none_of(build.variantFor, isExpected)) continue;
      std::ranges::move(build.missingReferences, std::back_inserter(same->build.missingReferences));
      std::ranges::move(each.diagnostics, std::back_inserter(same->diagnostics));
    }
    if (distinct.size() == 1) distinct.front().build.variantFor.clear();
    return distinct;
  }

 private:
  std::vector<Compilation> all_;
  /// The targets that their own variants do not rule out, and the settings that rule out the rest.
  std::set<Target> allowed_;
  std::vector<std::string> reasons_;
};

/// What all the evaluations of one project share.
struct ProjectReading {
  const ProjectRequest& request;
  BuildChoices& choices;
  CompilationReader reader;
};

/// Adds the compilations of one framework, for those targets that `isWanted`.
void addVariants(RuntimeBuilds& builds, ProjectReading& reading, Evaluation& initial, const EvaluationSettings& given,
                 const std::function<bool(Target)>& isWanted) {
  BuildChoices& choices = reading.choices;
  choices.isRidAgnostic &= isRidAgnostic(initial.properties);
  std::vector<Variant> variants = chooseVariants(initial, given.properties, reading.request, choices);
  choices.passesIdentifierOn |= choices.choosesIdentifier || initial.isGlobal("runtimeidentifier") ||
                                !initial.properties.get("RuntimeIdentifiers").text.empty();
  for (Variant& variant : variants) {
    std::erase_if(variant.targets, std::not_fn(isWanted));
    std::set<OperatingSystem> systems;
    for (const Target target : variant.targets) systems.insert(buildingSystemOf(target));
    for (const OperatingSystem system : systems) {
      EvaluationSettings settings = given;
      settings.properties = variant.properties;
      settings.system = system;
      std::optional<Evaluation> own;
      if (variant.properties != given.properties || system != given.system) {
        own.emplace(initial.files, initial.project, settings);
      }
      Evaluation& evaluation = own ? *own : initial;
      Compilation compilation = reading.reader.read(evaluation, variant.targets);
      const bool servesAll = !evaluation.properties.dependsOnSystem();
      addOtherConfigurations(evaluation, settings, reading.request, compilation.build);
      builds.add(std::move(compilation), variant, system, servesAll);
      if (servesAll) break;
    }
  }
}

}  // namespace

std::vector<Compilation> readCompilations(ProjectFiles& files, const ProjectRequest& request, BuildChoices& choices) {
  const XmlFile& file = files.readProject(request.path);
  // The outer evaluation is for Windows, where a project that chooses its frameworks by system has the most.
  EvaluationSettings settings{.properties = request.globalProperties(),
                              .inherited = request.properties,
                              .isInSolution = request.solution != nullptr,
                              .system = OperatingSystem::Windows};
  Evaluation outer(files, file, settings);
  ProjectReading reading{request, choices};
  const bool listsFrameworks = outer.isSdkStyle && outer.properties.get("TargetFramework").text.empty();
  // A list that is uncertain does no harm, since each answer says which runtime it is for.
  const std::string names = listsFrameworks ? unescape(outer.properties.get("TargetFrameworks").text) : "";
  for (const NamedFramework& each : parseFrameworks(names)) choices.frameworks.push_back(each.name);
  const auto byRuntime = groupFrameworks(names);
  if (byRuntime.empty()) {
    RuntimeBuilds builds;
    addVariants(builds, reading, outer, settings, [](Target /*target*/) { return true; });
    return builds.finish();
  }

  std::vector<Compilation> compilations;
  const std::string built = outer.properties.get(kBuiltFramework).text;
  for (const auto& group : byRuntime) {
    RuntimeBuilds builds;
    for (const NamedFramework& each : group.second) {
      const auto isWanted = [&](Target target) { return &frameworkFor(target, group.second, built) == &each; };
      if (std::ranges::none_of(kAllTargets, isWanted)) continue;
      settings.properties["targetframework"] = each.name;
      Evaluation initial(files, file, settings);
      addVariants(builds, reading, initial, settings, isWanted);
    }
    std::ranges::move(builds.finish(), std::back_inserter(compilations));
  }
  int oldest = INT32_MAX;
  for (const NamedFramework& each : parseFrameworks(names)) oldest = std::min(oldest, each.framework.dotNetVersion());
  for (Compilation& each : compilations) each.build.oldestDotNet = oldest;
  return compilations;
}

}  // namespace clrlayout::project
