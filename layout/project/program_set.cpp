#include "layout/project/program_set.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <set>
#include <tuple>
#include <utility>

#include "layout/project/sdk/project_builds.h"
#include "layout/project/unity/unity.h"
#include "layout/support/invariant.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

/// Appends diagnostics without repeats, since each framework of a project finds the same things again.
void mergeDiagnostics(std::vector<Diagnostic>& all, std::vector<Diagnostic>& more) {
  std::ranges::move(more, std::back_inserter(all));
  std::set<std::tuple<const SourceFile*, std::uint32_t, std::string>> seen;
  std::erase_if(all, [&](const Diagnostic& one) {
    return !seen.emplace(one.location.file, one.location.offset, one.message).second;
  });
}

/// Ranks a build for use on the `wanted` runtime, where lower is better. Each runtime can load what was built for an
/// older one of its family, or for netstandard.
int distanceTo(Runtime wanted, std::optional<Runtime> built) {
  constexpr int kStandard = 100;
  constexpr int kIncompatible = 200;
  if (!built) return kStandard;
  const std::optional<int> wantedVersion = dotNetVersionOf(wanted);
  const std::optional<int> builtVersion = dotNetVersionOf(*built);
  // .NET Framework and Mono load each other's assemblies.
  if (!wantedVersion && !builtVersion) return wanted == *built ? 0 : 1;
  if (wantedVersion && builtVersion && *builtVersion <= *wantedVersion) return *wantedVersion - *builtVersion;
  // Of the builds that it cannot load, the one for the oldest .NET is the best guess.
  return builtVersion ? kIncompatible + *builtVersion : 2 * kIncompatible;
}

/// Tells whether two variants of a project for one runtime have different references.
bool refersByTarget(const Program& program) {
  const auto differ = [](const Build& a, const Build& b) {
    return a.assemblyFile.empty() && a.runtime == b.runtime && a.references != b.references;
  };
  return std::ranges::adjacent_find(program.builds, differ) != program.builds.end();
}

}  // namespace

const Build& buildFor(const Program& program, Runtime runtime) {
  invariant(!program.builds.empty(), "a program has a build");
  return *std::ranges::min_element(program.builds, {},
                                   [&](const Build& build) { return distanceTo(runtime, build.runtime); });
}

const Build& buildFor(const Program& program, Platform platform) {
  const Build& first = buildFor(program, platform.runtime);
  const auto variant = std::ranges::find_if(program.builds, [&](const Build& build) {
    return build.runtime == first.runtime && std::ranges::count(build.variantFor, platform.target) > 0;
  });
  return variant != program.builds.end() ? *variant : first;
}

std::pair<std::size_t, bool> ProgramSet::reserve(const std::string& path) {
  if (const auto known = indexByPath_.find(path); known != indexByPath_.end()) return {known->second, false};
  const auto [entry, isNew] = indexByPath_.try_emplace(files.tree.identityOf(path), programs.size());
  const std::size_t index = entry->second;
  indexByPath_[path] = index;
  if (isNew) programs.push_back({.path = files.shown(path), .isReported = false});
  return {index, isNew};
}

std::pair<std::size_t, bool> ProgramSet::reserve(const ProjectRequest& project) {
  const std::tuple key(project.properties, project.ownProperties, project.choosesPlatform, project.choosesIdentifier);
  if (key == std::tuple(GlobalProperties(), GlobalProperties(), true, true)) return reserve(project.path);
  // Projects that refer to each other could make up new properties for ever, as with Depth=$(Depth)x.
  constexpr std::size_t kMostPropertySets = 64;
  auto& bySet = indexByProperties_[files.tree.identityOf(project.path)];
  const auto [entry, isNew] = bySet.try_emplace(key, programs.size());
  if (bySet.size() > kMostPropertySets) {
    throw InputError(fmt::format("the sets of properties that {} is referred to with are over the limit of {}",
                                 files.shown(project.path), kMostPropertySets));
  }
  if (isNew) programs.push_back({.path = files.shown(project.path), .isReported = false});
  return {entry->second, isNew};
}

std::size_t ProgramSet::addProject(const std::string& path, const Solution* solution) {
  ProjectRequest request{.path = path, .properties = properties_, .solution = solution};
  addResponseFileProperties(files, parentOf(solution != nullptr ? solution->path : path), request.properties);
  return addRequest(request);
}

std::size_t ProgramSet::addRequest(const ProjectRequest& request) {
  // A project gets its index before it is read, so projects that refer to each other are read once each.
  std::deque<std::pair<std::size_t, ProjectRequest>> waiting;
  const auto enqueue = [&](ProjectRequest project) {
    project.solution = request.solution;
    const auto [index, isNew] = reserve(project);
    if (isNew) waiting.emplace_back(index, std::move(project));
    return index;
  };
  const std::size_t first = enqueue(request);
  for (; !waiting.empty(); waiting.pop_front()) {
    const auto& [index, project] = waiting.front();
    BuildChoices& choices = (projects_[index] = {project, {}}).second;
    for (Compilation& compilation : readCompilations(files, project, choices)) {
      std::vector<std::size_t>& references = compilation.build.references;
      for (const ProjectRequest& other : compilation.projects) references.push_back(enqueue(other));
      for (const AssemblyReference& assembly : compilation.assemblies) references.push_back(addAssembly(assembly));
      Program& program = programs[index];
      program.builds.push_back(std::move(compilation.build));
      mergeDiagnostics(program.diagnostics, compilation.diagnostics);
    }
    programs[index].runtimeReason = fileNameOf(project.path);
    const std::optional<std::string> unityRoot = findUnityRoot(files.tree, parentOf(project.path));
    if (unityRoot) runOnUnity(*this, index, *unityRoot);
    if (unityRoot == parentOf(project.path)) adoptGeneratedProject(*this, index, *unityRoot);
  }
  return first;
}

std::size_t ProgramSet::addAssembly(const AssemblyReference& assembly) {
  const auto [index, isNew] = reserve(assembly.path);
  if (!isNew) return index;
  Program& program = programs[index];
  packageVersions_[index] = assembly.version;
  program.builds.push_back({.assemblyFile = program.path});
  for (const auto& [target, path] : assembly.pathByTarget) {
    program.builds.push_back({.assemblyFile = files.shown(path), .variantFor = {target}});
  }
  return index;
}

void ProgramSet::forgetFrom(std::size_t first) {
  const auto isForgotten = [&](const auto& entry) { return entry.second >= first; };
  std::erase_if(indexByPath_, isForgotten);
  for (auto& entry : indexByProperties_) std::erase_if(entry.second, isForgotten);
  projects_.erase(projects_.lower_bound(first), projects_.end());
  packageVersions_.erase(packageVersions_.lower_bound(first), packageVersions_.end());
  programs.resize(first);
}

void ProgramSet::linkAssemblies(std::span<const std::size_t> group) {
  for (const std::size_t index : group) {
    for (Build& build : programs[index].builds) {
      if (!build.assemblyFile.empty() && build.references.empty()) build.references.assign(group.begin(), group.end());
    }
  }
}

void ProgramSet::reportAssembly(std::size_t index) {
  Program& program = programs[index];
  program.isReported = true;
  program.builds.resize(1);
  Build& build = program.builds.front();
  build.image = metadata::openImage(files.tree.files(), build.assemblyFile);
  const metadata::ImageTraits traits = metadata::traitsOf(*build.image);
  build.options.assembly = traits.assembly;
  program.runtimeReason = fileNameOf(program.path);
  restrictTargets(
      build, [&](Target target) { return infoOf(target).architecture == traits.architecture; },
      "the processor that " + program.runtimeReason + " is built for");

  const std::optional<TargetFramework> framework = parseFramework(traits.targetFramework);
  if (const auto unityRoot = findUnityRoot(files.tree, parentOf(files.tree.absolute(program.path)))) {
    runOnUnity(*this, index, *unityRoot);
  } else if (framework) {
    build.runtime = framework->runtime();
    if (!framework->isModelled()) program.diagnostics = {unmodelledFramework(traits.targetFramework, *framework, {})};
  }
}

std::vector<std::size_t> ProgramSet::reachableFrom(std::size_t index, const Build& build, Target target,
                                                   std::span<const std::size_t> common) {
  const Platform platform{target, build.runtime.value_or(kDefaultRuntime)};
  std::vector<std::size_t> reached;
  std::unordered_set<std::size_t> seen{index};
  std::unordered_map<std::string, std::size_t> placeByName;
  std::unordered_set<std::string_view> paths;
  const auto reach = [&](std::span<const std::size_t> others) {
    for (const std::size_t other : others) {
      if (!seen.insert(other).second) continue;
      // Of two versions of an assembly, the nearer is the one that loads.
      if (!programs[other].path.empty() && !paths.insert(programs[other].path).second) continue;
      const std::string& file = programs[other].builds.front().assemblyFile;
      if (file.empty() || placeByName.try_emplace(toLower(fileNameOf(file)), reached.size()).second) {
        reached.push_back(other);
      } else if (build.awaitsRestore) {
        // A restore would take the highest version of a package that any of the projects asks for.
        std::size_t& nearer = reached[placeByName[toLower(fileNameOf(file))]];
        if (packageVersions_[nearer] && packageVersions_[other] > packageVersions_[nearer]) nearer = other;
      }
    }
  };
  // An assembly that is only referred to sees what the program that uses it sees.
  if (!build.assemblyFile.empty() && !programs[index].isReported) return {};
  reach(build.references);
  reach(common);
  for (std::size_t next = 0; next < reached.size();) {
    const Build& other = buildFor(programs[reached[next++]], platform);
    if (build.assemblyFile.empty() && other.assemblyFile.empty()) reach(other.references);
  }
  return reached;
}

void ProgramSet::completeReferences(std::span<const std::size_t> common) {
  chooseReferencedBuilds();
  const bool mayDiffer = std::ranges::any_of(programs, refersByTarget);
  struct Result {
    std::size_t program;
    std::size_t build;
    std::map<std::vector<std::size_t>, std::vector<Target>> targetsByReferences;
  };
  // All the lists are worked out from the direct references, before any of those is replaced.
  std::vector<Result> results;
  for (std::size_t index = 0; index < programs.size(); ++index) {
    for (std::size_t i = 0; i < programs[index].builds.size(); ++i) {
      const Build& build = programs[index].builds[i];
      Result& result = results.emplace_back(Result{.program = index, .build = i});
      for (const Target target : build.variantFor.empty() ? std::span<const Target>(kAllTargets) : build.variantFor) {
        result.targetsByReferences[reachableFrom(index, build, target, common)].push_back(target);
        if (!mayDiffer) break;
      }
    }
  }
  for (const Result& result : results) {
    std::vector<Build>& builds = programs[result.program].builds;
    bool isFirst = true;
    for (const auto& [references, targets] : result.targetsByReferences) {
      Build& build =
          std::exchange(isFirst, false) ? builds[result.build] : builds.emplace_back(Build(builds[result.build]));
      build.references = references;
      if (result.targetsByReferences.size() > 1) build.variantFor = targets;
    }
  }
}

}  // namespace clrlayout::project
