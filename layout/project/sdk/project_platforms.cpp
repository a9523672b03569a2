#include "layout/project/sdk/project_platforms.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "layout/project/sdk/compilation.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

/// A value that rests on something unevaluated counts as empty, and so rules nothing out.
std::string certainValue(Evaluation& evaluation, std::string_view name) {
  const PropertyValue value = evaluation.properties.get(name);
  return value.unevaluated ? std::string() : std::string(trim(value.text));
}

std::string frameworkNameOf(Evaluation& evaluation) {
  if (evaluation.isSdkStyle) return evaluation.getAndReport("TargetFramework");
  const std::string identifier = evaluation.getAndReport("TargetFrameworkIdentifier");
  const std::string version = evaluation.getAndReport("TargetFrameworkVersion");
  return fmt::format("{},Version={}", identifier.empty() ? ".NETFramework" : identifier,
                     version.empty() ? "v4.0" : version);
}

/// The SDKs for WebAssembly set the runtime identifier browser-wasm, whatever the framework's name says.
bool isForBrowser(Evaluation& evaluation) {
  return evaluation.properties.isTrue("UsingMicrosoftNETSdkBlazorWebAssembly") ||
         evaluation.properties.isTrue("UsingMicrosoftNETSdkWebAssembly") ||
         equalsIgnoringCase(certainValue(evaluation, "RuntimeIdentifier"), "browser-wasm");
}

/// Gives the targets of a framework that is for browsers or phones, and none for any other.
std::vector<Target> unusualTargetsOf(const TargetFramework& framework) {
  std::vector<Target> targets;
  const auto runsThere = [&](Target target) { return framework.runsOn(target); };
  if (std::ranges::none_of(kUsualTargets, runsThere)) {
    std::ranges::copy_if(kAllTargets, std::back_inserter(targets), runsThere);
  }
  return targets;
}

/// A phone has one runtime for each version of .NET here, but UseMonoRuntime lets a project choose the other.
void followUseMonoRuntime(Evaluation& evaluation, Build& build) {
  const std::string stated = toLower(certainValue(evaluation, "UseMonoRuntime"));
  if (stated != "true" && stated != "false") return;
  const Target target = build.targets.front();
  const bool wantsMono = stated == "true";
  const auto isWanted = [&](Runtime runtime) {
    return exists({target, runtime}) && (familyOf({target, runtime}) == RuntimeFamily::Mono) == wantsMono;
  };
  if (!infoOf(target).isMobile() || !build.runtime || isWanted(*build.runtime)) return;
  // Mono's versions come before CoreCLR's, so the nearest is the last of the one or the first of the other.
  std::vector<Runtime> candidates;
  std::ranges::copy_if(kUsualRuntimes, std::back_inserter(candidates), isWanted);
  std::erase(candidates, Runtime::Mono);
  if (candidates.empty()) return;
  const Runtime nearest = wantsMono ? candidates.back() : candidates.front();
  evaluation.diagnostics.push_back(
      {.code = Code::ProjectNotEvaluated,
       .severity = Severity::Warning,
       .message = fmt::format("{} with UseMonoRuntime={} is not modelled; the answers are for {}, which ships {} there",
                              nameOf(*build.runtime), stated, nameOf(nearest), wantsMono ? "Mono" : "CoreCLR"),
       .location = {evaluation.project.source}});
  build.runtime = nearest;
}

std::optional<TargetFramework> readFramework(Evaluation& evaluation, Build& build) {
  std::string name = frameworkNameOf(evaluation);
  const SourceLocation location{evaluation.project.source};
  std::optional<TargetFramework> framework = parseFramework(name);
  if (!framework) {
    if (name.empty()) name = evaluation.getAndReport("TargetFrameworks");
    if (!name.empty())
      evaluation.warn(fmt::format("the framework {} is not modelled", name), location, "choose one with --runtime");
    return std::nullopt;
  }
  const bool impliesSymbols = evaluation.isSdkStyle && !evaluation.properties.isTrue("DisableImplicitFrameworkDefines");
  build.frameworkSymbols = impliesSymbols ? framework->symbols() : csharp::Symbols();
  if (impliesSymbols) build.symbols = framework->systemSymbols();
  build.oldestDotNet = framework->dotNetVersion();

  TargetFramework running = *framework;
  if (running.family == TargetFramework::Family::Core && running.system.empty() && isForBrowser(evaluation)) {
    running.system = "browser";
    name += " in a browser";
  }
  if (!running.isModelled()) evaluation.diagnostics.push_back(unmodelledFramework(name, running, location));
  build.runtime = running.runtime();
  if (std::vector<Target> own = unusualTargetsOf(running); !own.empty()) {
    build.targets = std::move(own);
    build.targetsReasons.push_back(name);
    followUseMonoRuntime(evaluation, build);
  } else {
    restrictTargets(build, [&](Target target) { return running.runsOn(target); }, name);
  }
  return framework;
}

std::set<Target> targetsOfIdentifiers(const std::string& list) {
  std::set<Target> named;
  for (const std::string_view identifier : split(list, ";")) {
    for (const Target target : targetsNamedBy(identifier)) named.insert(target);
  }
  return named;
}

/// Adds the targets beyond the usual ones that the project or the user names by a runtime identifier. One that
/// `chooseVariants` has set only asks how the project would be built for that target, and does not count.
void addNamedTargets(Evaluation& evaluation, const TargetFramework& framework, Build& build) {
  std::string list =
      certainValue(evaluation, "RuntimeIdentifiers") + ';' + certainValue(evaluation, kBuiltRuntimeIdentifier);
  if (!evaluation.isGlobal("runtimeidentifier") || evaluation.inherited.contains("runtimeidentifier")) {
    list += ';' + certainValue(evaluation, "RuntimeIdentifier");
  }
  for (const Target target : targetsOfIdentifiers(list)) {
    if (!isUsual(target) && framework.runsOn(target) && exists({target, build.runtime.value_or(kDefaultRuntime)})) {
      addOnce(build.targets, target);
    }
  }
}

/// Rules out the targets that RuntimeIdentifiers and PlatformTarget exclude. A value that fits all the `wanted` targets
/// rules nothing out: PlatformTarget is x64 whenever we evaluate for x64, which says nothing about the other targets.
void ruleOutTargets(Evaluation& evaluation, std::span<const Target> wanted, Build& build) {
  const auto restrictTo = [&](const std::function<bool(Target)>& keeps, std::string_view reason) {
    if (!std::ranges::all_of(wanted, keeps)) restrictTargets(build, keeps, reason);
  };
  const auto restrictToIdentifiers = [&](const std::string& list, std::string_view reason) {
    const std::set<Target> named = targetsOfIdentifiers(list);
    restrictTo([&](Target target) { return named.contains(target); }, reason);
  };
  const std::string identifier = certainValue(evaluation, "RuntimeIdentifier");
  const std::string identifiers = certainValue(evaluation, "RuntimeIdentifiers");
  if (evaluation.isGlobal("runtimeidentifier")) {
    restrictToIdentifiers(identifier, "RuntimeIdentifier " + identifier);
    restrictToIdentifiers(identifiers, "RuntimeIdentifiers");
  } else {
    restrictToIdentifiers(identifiers + ';' + identifier, "RuntimeIdentifiers");
  }
  // From .NET 9 on, an Android application that names no identifier is built for the 64-bit ones alone.
  if (identifiers.empty() && identifier.empty() && contains(build.targets, Target::AndroidArm) &&
      dotNetVersionOf(build.runtime.value_or(kDefaultRuntime)) >= 9 &&
      equalsIgnoringCase(certainValue(evaluation, "OutputType"), "Exe")) {
    std::erase(build.targets, Target::AndroidArm);
  }
  const std::string processor = certainValue(evaluation, "PlatformTarget");
  const std::string suffix = '-' + toLower(processor);
  restrictTo([&](Target target) { return nameOf(target).ends_with(suffix); }, "PlatformTarget " + processor);
}

}  // namespace

std::optional<TargetFramework> readPlatforms(Evaluation& evaluation, std::span<const Target> wanted, Build& build) {
  std::optional<TargetFramework> framework = readFramework(evaluation, build);
  if (framework) addNamedTargets(evaluation, *framework, build);
  ruleOutTargets(evaluation, wanted, build);
  if (framework && build.runtime && evaluation.properties.isTrue("PublishAot")) {
    build.publishedRuntime = nativeAotOf(framework->runtime().value_or(*build.runtime));
  }
  return framework;
}

}  // namespace clrlayout::project
