// A project is first read as it is built alone: for each of its frameworks, and for each target with that target's
// Platform and RuntimeIdentifier. One that is referred to is built as the project that loads it decides:
//
//     App    net8.0-windows
//     Lib    net8.0;net8.0-windows     alone it stands for net8.0, but App gets net8.0-windows
//
// Where the two differ, the reference goes to a further program. So do the references of the projects in between, since
// one copy of each assembly is loaded, and the application chooses it. Where they do not, the program is shared.

#include <algorithm>

#include "layout/project/program_set.h"
#include "layout/project/sdk/target_framework.h"
#include "layout/support/limits.h"
#include "layout/support/lists.h"

namespace clrlayout::project {
namespace {

/// Gives the framework that NuGet chooses for a project: of those that it can use, the newest of its own family, with
/// its system if there is one. .NET falls back on .NET Framework. Gives an empty name if none will do.
std::string nearestFramework(std::string_view own, const std::vector<std::string>& names) {
  const std::optional<TargetFramework> project = parseFramework(own);
  std::string nearest;
  std::tuple<bool, bool, Version, bool, Version> best;
  for (const std::string& name : names) {
    const std::optional<TargetFramework> library = parseFramework(name);
    if (!project || !library) continue;
    const bool isUsable = project->canUse(*library);
    const bool isFallback = library->family == TargetFramework::Family::Framework && project->family != library->family;
    if (!isUsable && !isFallback) continue;
    // The fallbacks are tried from net461 upwards, so the newest up to that one wins, and then the oldest.
    const bool isLater = !isUsable && library->version > Version{4, 6, 1};
    const Version version = isLater ? Version{-library->version[1], -library->version[2]} : library->version;
    const std::tuple rank(isUsable, library->family == project->family, version, !library->system.empty(),
                          library->systemVersion);
    if (nearest.empty() || rank > best) std::tie(nearest, best) = std::tie(name, rank);
  }
  return nearest;
}

}  // namespace

ProgramSet::Loader ProgramSet::loaderOf(std::size_t program, const Build& build) const {
  const BuildChoices& choices = projects_.at(program).second;
  // A project in the old style has no TargetFramework, and is for .NET Framework.
  Loader loader{build.framework.empty() && build.runtime == Runtime::Net48 ? "net481" : build.framework, build.runtime,
                build.targets, choices.passesPlatformOn, choices.passesIdentifierOn};
  if (!build.variantFor.empty()) {
    std::erase_if(loader.targets, [&](Target target) { return !contains(build.variantFor, target); });
    if (loader.targets.empty()) loader.targets = build.variantFor;
  }
  return loader;
}

ProjectRequest ProgramSet::requestFor(std::size_t alone, const Loader& loader) const {
  auto [request, choices] = projects_.at(alone);
  if (choices.choosesPlatform && !loader.passesPlatformOn) request.choosesPlatform = false;
  if (choices.choosesIdentifier && (choices.isRidAgnostic || !loader.passesIdentifierOn))
    request.choosesIdentifier = false;
  const std::string nearest = nearestFramework(loader.framework, choices.frameworks);
  const auto getsAnother = [&](Target target) {
    return buildFor(programs[alone], {target, loader.runtime.value_or(kDefaultRuntime)}).framework != nearest;
  };
  if (!nearest.empty() && std::ranges::any_of(loader.targets, getsAnother)) {
    request.ownProperties["targetframework"] = nearest;
  }
  return request;
}

std::vector<std::size_t> ProgramSet::referencesFor(std::vector<std::size_t> references, const Loader& loader,
                                                   int depth) {
  for (std::size_t& reference : references) reference = programFor(reference, loader, depth);
  return references;
}

std::size_t ProgramSet::programFor(std::size_t alone, const Loader& loader, int depth) {
  if (!projects_.contains(alone)) return alone;
  // The entry is made first, so that projects which refer to each other end the recursion.
  const auto [entry, isNew] = indexByLoader_.try_emplace({alone, loader}, alone);
  if (!isNew) return entry->second;
  if (depth > limits::kDependencyDepth) {
    throw InputError("a chain of project references is over the limit of " + std::to_string(limits::kDependencyDepth));
  }
  const ProjectRequest request = requestFor(alone, loader);
  const std::size_t index = entry->second = request == projects_.at(alone).first ? alone : addRequest(request);

  std::vector<std::size_t> used;
  for (const Target target : loader.targets) {
    const Build& build = buildFor(programs[index], {target, loader.runtime.value_or(kDefaultRuntime)});
    addOnce(used, static_cast<std::size_t>(&build - programs[index].builds.data()));
  }
  std::vector<std::vector<std::size_t>> chosen;
  bool differs = false;
  for (const std::size_t each : used) {
    // Reading a further project moves the programs, so nothing may point into them here.
    const std::vector<std::size_t> direct = programs[index].builds[each].references;
    const Loader own = loaderOf(index, programs[index].builds[each]);
    chosen.push_back(referencesFor(direct, loader, depth + 1));
    differs = differs || chosen.back() != referencesFor(direct, own, depth + 1);
  }
  if (!differs) return index;
  Program copy = programs[index];
  for (std::size_t i = 0; i < used.size(); ++i) copy.builds[used[i]].references = std::move(chosen[i]);
  copy.isReported = false;
  programs.push_back(std::move(copy));
  return entry->second = programs.size() - 1;
}

void ProgramSet::chooseReferencedBuilds() {
  const auto hasChoice = [](const auto& project) {
    const BuildChoices& choices = project.second.second;
    return choices.frameworks.size() > 1 || choices.choosesPlatform || choices.choosesIdentifier;
  };
  if (std::ranges::none_of(projects_, hasChoice)) return;
  // All are worked out from the references as they were read, before any of those is replaced. The projects that are
  // read on the way have higher indexes, and get their turn too.
  std::map<std::pair<std::size_t, std::size_t>, std::vector<std::size_t>> chosen;
  for (const auto& [index, project] : projects_) {
    for (std::size_t i = 0; i < programs[index].builds.size(); ++i) {
      const Loader loader = loaderOf(index, programs[index].builds[i]);
      chosen[{index, i}] = referencesFor(programs[index].builds[i].references, loader, 0);
    }
  }
  for (auto& [place, references] : chosen)
    programs[place.first].builds[place.second].references = std::move(references);

  // A library that is reported beside a project which loads it is never built with an identifier of its own.
  for (const auto& [asked, index] : indexByLoader_) {
    if (index == asked.first || !programs[asked.first].isReported || !projects_.contains(index)) continue;
    ProjectRequest plain = projects_.at(asked.first).first;
    plain.choosesIdentifier = false;
    if (plain == projects_.at(index).first && projects_.at(index).second.isRidAgnostic) {
      programs[asked.first].builds = programs[index].builds;
    }
  }
}

}  // namespace clrlayout::project
