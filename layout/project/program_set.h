#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>
#include <vector>

#include "layout/project/programs.h"
#include "layout/project/sdk/compilation.h"

namespace clrlayout::project {

/// The programs found so far, each once however it is reached. Paths are resolved, and results are indexes.
class ProgramSet {
 public:
  ProgramSet(const io::FileSystem& fileSystem, GlobalProperties properties, Programs& result)
      : files(fileSystem, result.projectFiles), programs(result.programs), properties_(std::move(properties)) {}

  ProjectFiles files;
  std::vector<Program>& programs;

  /// Reads the project and all that it refers to. None of them is reported yet.
  std::size_t addProject(const std::string& path, const std::string& solutionFolder = {});
  /// Does not open it.
  std::size_t addAssembly(const AssemblyReference& assembly);
  /// Lets the assemblies of a group see the rest of it, since they need not lie side by side.
  void introduceAssemblies(std::span<const std::size_t> group);
  /// Opens it, to learn where it runs.
  void reportAssembly(std::size_t index);

  /// Gives each build its indirect references, and then `common`. Splits one for which they differ by target.
  void completeReferences(std::span<const std::size_t> common);

 private:
  /// The index for a file, and whether it is new.
  std::pair<std::size_t, bool> reserve(const std::string& path);
  /// A project that is referred to with properties is another program than the project by itself.
  std::pair<std::size_t, bool> reserve(const ProjectReference& project);
  std::vector<std::size_t> reachableFrom(std::size_t index, const Build& build, Target target,
                                         std::span<const std::size_t> common);

  /// What the user sets for every project.
  GlobalProperties properties_;
  std::unordered_map<std::string, std::size_t> indexByPath_;
  std::map<std::string, std::map<GlobalProperties, std::size_t>> indexByProperties_;
};

}  // namespace clrlayout::project
