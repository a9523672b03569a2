#pragma once

#include <cstddef>
#include <string>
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
  std::size_t addProject(const std::string& path, const std::string& solutionFolder = {});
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
  std::pair<std::size_t, bool> reserve(const ProjectReference& project);
  /// Lists what a build can see on one target, breadth first, so that nearer references come first.
  std::vector<std::size_t> reachableFrom(std::size_t index, const Build& build, Target target,
                                         std::span<const std::size_t> common);

  /// What the user sets for every project.
  GlobalProperties properties_;
  std::unordered_map<std::string, std::size_t> indexByPath_;
  /// The version of the package that each assembly comes from, if any.
  std::map<std::size_t, std::optional<PackageVersion>> packageVersions_;
  std::map<std::string, std::map<GlobalProperties, std::size_t>> indexByProperties_;
};

}  // namespace clrlayout::project
