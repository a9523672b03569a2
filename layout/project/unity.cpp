#include "layout/project/unity.h"

#include <algorithm>

#include "layout/io/files.h"
#include "layout/io/text.h"
#include "layout/project/paths.h"

namespace clrlayout::project {
namespace {

struct GeneratedProject {
  std::size_t index = 0;
  /// How many of its files are among the loose ones.
  std::size_t shared = 0;
};

/// Those that compile any of `sources`, the one with the most first. For files that are newer than the projects, the
/// one that Unity would put them in.
std::vector<GeneratedProject> findGeneratedProjects(ProgramSet& set, std::vector<std::string> sources,
                                                    const std::string& root) {
  FileTree& tree = set.files.tree;
  std::unordered_set<std::string> identities;
  tree.removeRepeats(sources, identities);
  const std::vector<std::string> paths = tree.walk(
      root, [](std::string_view /*folder*/) { return false; },
      [](std::string_view path) { return io::extensionOf(path) == ".csproj"; });

  std::vector<GeneratedProject> owners;
  std::vector<GeneratedProject> fallback;
  for (const std::string& path : paths) {
    GeneratedProject project{.index = set.addProject(path)};
    for (const std::string& file : set.programs[project.index].builds.front().sourceFiles) {
      project.shared += identities.count(tree.identityOf(tree.absolute(file)));
    }
    if (project.shared > 0) owners.push_back(project);
    if (equalsIgnoringCase(stemOf(path), "Assembly-CSharp")) fallback = {project};
  }
  std::ranges::stable_sort(owners, std::greater(), &GeneratedProject::shared);
  return owners.empty() ? fallback : owners;
}

}  // namespace

std::optional<std::string> findUnityRoot(FileTree& tree, std::string_view folder) {
  const std::optional<std::string> marker = tree.findAbove(folder, "ProjectSettings/ProjectVersion.txt");
  return marker ? std::optional<std::string>(parentOf(parentOf(*marker))) : std::nullopt;
}

void runOnUnity(Program& program) {
  const std::optional<Runtime> kept = buildFor(program, Runtime::Mono).runtime;
  std::erase_if(program.builds, [&](const Build& build) { return build.runtime != kept; });
  for (Build& build : program.builds) build.runtime = Runtime::Mono;
  program.runtimeReason = "a Unity project";
}

void adoptUnityProject(ProgramSet& set, std::size_t loose, const std::string& root) {
  const auto projects = findGeneratedProjects(set, set.programs[loose].builds.front().sourceFiles, root);
  Program& program = set.programs[loose];
  runOnUnity(program);
  Build& build = program.builds.front();
  if (projects.empty()) {
    build.missingReferences.push_back(
        {.code = codes::kProjectNotEvaluated,
         .severity = Severity::Warning,
         .message = "Unity has not generated the .csproj files that say where the engine's assemblies are",
         .fix = "choose Assets > Open C# Project in Unity, or add --reference UNITY/Editor/Data/Managed/UnityEngine"});
    return;
  }
  const Build& main = set.programs[projects.front().index].builds.front();
  build.symbols = main.symbols;
  build.frameworkSymbols = main.frameworkSymbols;
  build.options.languageVersion = main.options.languageVersion;
  for (const GeneratedProject& project : projects) {
    const Build& other = set.programs[project.index].builds.front();
    // The project's other files may declare types that these use.
    if (project.shared < other.sourceFiles.size()) build.references.push_back(project.index);
    build.references.insert(build.references.end(), other.references.begin(), other.references.end());
    std::ranges::copy(other.missingReferences, std::back_inserter(build.missingReferences));
  }
  // A project whose files are all among the loose ones would declare each type a second time.
  for (const GeneratedProject& project : projects) {
    const std::size_t all = set.programs[project.index].builds.front().sourceFiles.size();
    if (project.shared == all) std::erase(build.references, project.index);
  }
}

}  // namespace clrlayout::project
