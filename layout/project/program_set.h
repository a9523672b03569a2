#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "layout/project/programs.h"
#include "layout/project/sdk/compilation.h"

namespace clrlayout::project {

/// Collects the programs of a run, each once however it is reached. Its functions take resolved paths, and give indexes
/// into `programs`.
///
/// Each build first lists only its direct references. If App refers to Lib and Lib to a package, `addProject(App)` adds
/// all three, and `completeReferences` then lets App see the package too, as the SDK does.
class ProgramSet {
 public:
  ProgramSet(const io::FileSystem& fileSystem, GlobalProperties properties, Programs& result)
      : files(fileSystem, result.projectFiles), programs(result.programs), properties_(std::move(properties)) {}

  ProjectFiles files;
  std::vector<Program>& programs;

  /// Reads a project and all that it refers to. None of them is reported yet.
  std::size_t addProject(const std::string& path, const Solution* solution = nullptr);
  /// Keeps a solution for as long as its projects may be read.
  const Solution& keep(Solution solution) { return solutions_.emplace_back(std::move(solution)); }
  /// Adds an assembly without opening it, since most references are never needed.
  std::size_t addAssembly(const AssemblyReference& assembly);
  /// Lets the assemblies of a group see the rest of it, since they need not lie side by side.
  void linkAssemblies(std::span<const std::size_t> group);
  /// Marks an assembly as reported, and opens it to learn its runtime and processor.
  void reportAssembly(std::size_t index);

  /// Removes the programs from this index on, to which nothing else may refer.
  void forgetFrom(std::size_t first);

  /// Gives each build its indirect references, and then `common`. A build for which those differ by target is split
  /// into variants.
  void completeReferences(std::span<const std::size_t> common);

 private:
  /// Gives the index of a file's program, and tells whether it has just been added.
  std::pair<std::size_t, bool> reserve(const std::string& path);
  /// As in MSBuild, a project makes a separate program for each set of global properties that it is built with.
  std::pair<std::size_t, bool> reserve(const ProjectRequest& project);
  std::size_t addRequest(const ProjectRequest& request);

  // These are in referenced_builds.cpp.
  /// A build that loads other projects, as far as it decides how they are built.
  struct Loader {
    std::string framework;
    std::optional<Runtime> runtime;
    std::vector<Target> targets;
    bool passesPlatformOn = false;
    bool passesIdentifierOn = false;

    auto operator<=>(const Loader&) const = default;
  };
  /// Lets each build refer to its projects as they are built for it, where that is not as they are built alone.
  void chooseReferencedBuilds();
  Loader loaderOf(std::size_t program, const Build& build) const;
  std::vector<std::size_t> referencesFor(std::vector<std::size_t> references, const Loader& loader, int depth);
  std::size_t programFor(std::size_t alone, const Loader& loader, int depth);
  ProjectRequest requestFor(std::size_t alone, const Loader& loader) const;

  /// Lists what a build can see on one target, breadth first, so that nearer references come first.
  std::vector<std::size_t> reachableFrom(std::size_t index, const Build& build, Target target,
                                         std::span<const std::size_t> common);

  /// What the user sets for every project.
  GlobalProperties properties_;
  std::unordered_map<std::string, std::size_t> indexByPath_;
  /// The version of the package that each assembly comes from, if any.
  std::map<std::size_t, std::optional<PackageVersion>> packageVersions_;
  std::map<std::string, std::map<std::tuple<GlobalProperties, GlobalProperties, bool, bool>, std::size_t>>
      indexByProperties_;
  std::deque<Solution> solutions_;
  /// Says for each program that is a project how it was asked for, and how else it could be built.
  std::map<std::size_t, std::pair<ProjectRequest, BuildChoices>> projects_;
  std::map<std::pair<std::size_t, Loader>, std::size_t> indexByLoader_;
};

}  // namespace clrlayout::project
