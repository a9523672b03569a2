#include "layout/workspace/built/build_cache.h"

#include <fmt/core.h>

#include "layout/support/paths.h"

namespace clrlayout::built {

std::optional<std::int64_t> BuildCache::timeOf(const std::string& path) {
  const auto [entry, isNew] = times_.try_emplace(path);
  if (isNew && store_.files().exists(path)) entry->second = store_.files().versionOf(path);
  return entry->second;
}

bool BuildCache::loadsOn(const std::string& assembly, Target target) {
  const auto [entry, isNew] = architectures_.try_emplace(assembly);
  try {
    if (isNew) entry->second = metadata::traitsOf(*metadata::openImage(store_.files(), assembly)).architecture;
  } catch (const InputError&) {
    // `leftBuild` will say what is wrong with it.
    return true;
  }
  return entry->second.value_or(infoOf(target).architecture) == infoOf(target).architecture;
}

const std::string& BuildCache::assemblyFor(const project::Build& build, Target target) {
  const auto [entry, isNew] = assemblies_.try_emplace({build.recipe, target});
  std::string& newest = entry->second;
  if (!isNew) return newest;
  for (const std::string& plain : build.recipe->assemblies) {
    if (build.recipe->isFollowed) return newest = timeOf(plain) ? plain : "";
    // Most projects that are not built have no obj/Debug, which spares the other questions.
    const std::string folder(parentOf(plain));
    if (!timeOf(std::string(parentOf(folder)))) continue;
    // `dotnet build -r` uses a folder of its own, which the artifacts layout names in the second way.
    for (const std::string& path : {plain, fmt::format("{}/{}/{}", folder, nameOf(target), fileNameOf(plain)),
                                    fmt::format("{}_{}/{}", folder, nameOf(target), fileNameOf(plain))}) {
      if (timeOf(path) && (newest.empty() || timeOf(path) > timeOf(newest)) && loadsOn(path, target)) newest = path;
    }
  }
  return newest;
}

std::shared_ptr<const LeftBuild> BuildCache::leftBuild(const project::Build& build, const std::string& assembly,
                                                       unsigned jobs) {
  auto& left = builds_[{build.recipe, assembly}];
  if (!left) left = std::make_shared<const LeftBuild>(readLeftBuild(store_, build, assembly, jobs));
  return left;
}

std::vector<Writer> BuildCache::writersOf(const project::BuildRecipe& recipe, bool withOwn) {
  std::vector<Writer> all;
  const auto examine = [&](const std::vector<std::string>& paths, const auto& writerIn) {
    for (const std::string& path : paths) {
      const auto [entry, isNew] = writers_.try_emplace(path);
      if (isNew) entry->second = writerIn(store_, path);
      if (entry->second) all.push_back(*entry->second);
    }
  };
  if (withOwn) examine(recipe.analyzerProjects, writerInProject);
  examine(recipe.analyzerAssemblies, writerInAnalyzer);
  examine(recipe.packageBuildFiles, writerInBuildFile);
  if (withOwn && !recipe.analyzerTarget.empty()) {
    all.push_back({fmt::format("an analyzer from the target {}", recipe.analyzerTarget)});
  }
  for (const std::string& name : recipe.unreadPackages) {
    all.push_back({fmt::format("the package {}, which is not restored,", name)});
  }
  return all;
}

}  // namespace clrlayout::built
