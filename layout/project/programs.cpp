#include "layout/project/programs.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/io/file_handle.h"
#include "layout/project/files/file_based_app.h"
#include "layout/project/msbuild/solution.h"
#include "layout/project/named_files.h"
#include "layout/project/program_set.h"
#include "layout/project/unity/unity.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

bool isSourceFolder(std::string_view path) {
  const std::string_view name = fileNameOf(path);
  return !name.starts_with('.') && !equalsIgnoringCase(name, "bin") && !equalsIgnoringCase(name, "obj");
}

bool isSolution(std::string_view extension) {
  return extension == ".sln" || extension == ".slnx";
}

/// Most assemblies in a build's output are other people's, so the user has to choose. The message suggests the one with
/// a .deps.json file, which is the one that was built.
[[noreturn]] void refuseFolderOfAssemblies(const FileTree& tree, std::string_view folder,
                                           std::span<const std::string> assemblies) {
  const auto built = std::ranges::find_if(assemblies, [&](const std::string& path) {
    return tree.isFile(childPath(parentOf(path), std::string(stemOf(path)) + ".deps.json"));
  });
  throw InputError(fmt::format("'{}' holds assemblies, and no C# source\nName the assembly to read, such as {}.",
                               folder.empty() ? "." : folder, built != assemblies.end() ? *built : assemblies.front()));
}

enum class Role : std::uint8_t { Reported, Reference };

/// Turns one list of paths, the PATHs or the references, into programs. Each project and assembly is a program of its
/// own, and all the loose files together make one more.
class PathReader {
 public:
  PathReader(ProgramSet& set, Role role, bool findsProjects)
      : set_(set), tree_(set.files.tree), role_(role), findsProjects_(findsProjects) {}

  /// Gives the indexes of the programs. Unless `taken` is null, loose files that are in it or that a reported project
  /// compiles are left out, and the rest are added to it.
  std::vector<std::size_t> read(std::span<const std::string> paths, std::unordered_set<std::string>* taken) {
    for (const std::string& path : paths) addPath(io::toUtf8(io::toPath(path)));
    if (role_ == Role::Reported) set_.linkAssemblies(found_);
    if (!loose_) return found_;

    if (findsProjects_ && !unityRoot_) adoptByProjects();

    Build& build = set_.programs[*loose_].builds.front();
    if (taken != nullptr) {
      for (const std::size_t index : found_) {
        if (index == *loose_ || role_ != Role::Reported) continue;
        for (const Build& other : set_.programs[index].builds) {
          for (const std::string& file : other.sourceFiles) taken->insert(tree_.identityOf(file));
        }
      }
      tree_.removeRepeats(build.sourceFiles, *taken);
      tree_.removeRepeats(build.jsonFiles, *taken);
    }
    build.references = found_;
    if (paths.size() == 1 && tree_.isFolder(paths.front())) set_.programs[*loose_].path = paths.front();
    if (unityRoot_) std::ranges::copy(adoptUnityScripts(set_, *loose_, *unityRoot_), std::back_inserter(found_));
    return found_;
  }

 private:
  void adoptByProjects() {
    std::vector<std::string> files = std::move(set_.programs[*loose_].builds.front().sourceFiles);
    std::vector<Diagnostic> warnings;
    const std::vector<std::size_t> projects = adoptNamedFiles(set_, files, warnings);
    found_.insert(found_.end(), projects.begin(), projects.end());
    Program& loose = set_.programs[*loose_];
    // With nothing left in it, the loose program would still bring its default platforms.
    if (!projects.empty() && files.empty() && loose.builds.front().jsonFiles.empty()) loose.isReported = false;
    loose.builds.front().sourceFiles = std::move(files);
    loose.diagnostics = std::move(warnings);
  }

  void addPath(const std::string& path) {
    if (path == "-") {
      looseBuild("").sourceFiles.push_back(path);
      return;
    }
    const io::FileStatus status = tree_.files().status(path);
    if (!status.error.empty()) io::failToRead(path, status.error);
    set_.files.showsRelativePaths = !isRooted(path);
    if (status.kind == io::FileKind::Folder) {
      addFolder(path);
    } else {
      addFile(path);
    }
  }

  void addFile(const std::string& path) {
    const std::string extension = extensionOf(path);
    if (extension == ".csproj" || (extension == ".cs" && isFileBasedApp(tree_.files(), path))) {
      add(set_.addProject(tree_.absolute(path)));
    } else if (extension == ".cs") {
      looseBuild(parentOf(path)).sourceFiles.push_back(path);
    } else if (extension == ".json") {
      looseBuild(parentOf(path)).jsonFiles.push_back(path);
    } else if (extension == ".dll" || extension == ".exe") {
      const std::size_t index = add(set_.addAssembly({.path = tree_.absolute(path)}));
      if (role_ == Role::Reported) set_.reportAssembly(index);
    } else if (isSolution(extension) || extension == ".slnf") {
      addSolution(tree_.absolute(path));
    } else {
      throw InputError(fmt::format(
          "cannot read {}: expected a .cs, .json, .dll, .exe, .csproj, .sln or .slnx file, a folder, or - for C# on "
          "standard input",
          path));
    }
  }

  void addSolution(const std::string& path) {
    const Solution& solution = set_.keep(readSolution(set_.files, path));
    for (const std::string& project : solution.projects) add(set_.addProject(project, &solution));
    std::ranges::copy(solution.diagnostics, std::back_inserter(set_.programs[found_.back()].diagnostics));
  }

  /// Reads the solutions that lie beside or above a folder's projects. They were not asked for, so one that is broken
  /// is passed over.
  std::vector<const Solution*> readSolutions(const std::vector<std::string>& paths) {
    std::vector<const Solution*> solutions;
    for (const std::string& path : paths) {
      try {
        solutions.push_back(&set_.keep(readSolution(set_.files, tree_.absolute(path))));
      } catch (const InputError&) {
        continue;
      }
    }
    return solutions;
  }

  /// A folder stands for the first of these that it holds: projects, C# files, solutions, assemblies.
  void addFolder(std::string folder) {
    while (folder.ends_with('/') && parentOf(folder) != folder) folder.pop_back();
    if (folder == ".") folder.clear();
    std::vector<std::string> projects;
    std::vector<std::string> solutions;
    std::vector<std::string> assemblies;
    const auto isEntered = [&](std::string_view path) {
      return isSourceFolder(path) && !isIgnoredByUnity(tree_, path);
    };
    std::vector<std::string> sources = tree_.walk(folder, isEntered, [&](std::string_view path) {
      const std::string extension = extensionOf(path);
      if (extension == ".csproj") projects.emplace_back(path);
      if (isSolution(extension) && parentOf(path) == folder) solutions.emplace_back(path);
      if (extension == ".dll" || (extension == ".exe" && role_ == Role::Reported)) assemblies.emplace_back(path);
      return extension == ".cs" && !isIgnoredByUnity(tree_, path);
    });
    const std::string resolved = tree_.absolute(folder);
    if (!projects.empty() && isReadByUnity(resolved)) {
      // Unity builds only the projects that it writes at its root, and ignores those that come with packages.
      std::erase_if(projects, [&](const std::string& path) { return parentOf(path) != folder; });
      if (!projects.empty()) sources.clear();
    }
    for (auto* list : {&projects, &solutions, &assemblies}) std::sort(list->begin(), list->end());

    if (!projects.empty()) {
      addProjects(projects, readSolutions(solutions), std::move(sources));
    } else if (sources.empty() && !solutions.empty()) {
      for (const std::string& solution : solutions) addFile(solution);
    } else if (sources.empty() && !assemblies.empty()) {
      addAssemblies(folder, assemblies);
    } else {
      addLooseSources(folder, std::move(sources));
    }
  }

  void addLooseSources(std::string_view folder, std::vector<std::string> sources) {
    // Only the files that lie in the folder itself are tried, since each try opens the file.
    const auto isAddedAsApp = [&](const std::string& path) {
      if (parentOf(path) != folder || !isFileBasedApp(tree_.files(), path)) return false;
      add(set_.addProject(tree_.absolute(path)));
      return true;
    };
    if (std::erase_if(sources, isAddedAsApp) > 0 && sources.empty()) return;
    std::vector<std::string>& all = looseBuild(folder).sourceFiles;
    for (std::string& path : sources) {
      if (tree_.isIrregular(path)) tree_.requireRegularFile(path);
      all.push_back(std::move(path));
    }
  }

  /// `sources` are all the C# files in the folder. Those that no project compiles get a note, since leaving them out in
  /// silence would look like a clean result.
  void addProjects(const std::vector<std::string>& projects, const std::vector<const Solution*>& solutions,
                   std::vector<std::string> sources) {
    std::unordered_set<std::string_view> folders;
    const auto solutionOf = [&](const std::string& project) {
      const auto lists = [&](const Solution* solution) { return solution->mappings.contains(project); };
      const auto found = std::ranges::find_if(solutions, lists);
      return found != solutions.end() ? *found : nullptr;
    };
    for (const std::string& project : projects) {
      const std::string path = tree_.absolute(project);
      add(set_.addProject(path, solutionOf(path)));
      folders.insert(parentOf(project));
    }
    std::erase_if(sources, [&](std::string_view path) {
      while (parentOf(path) != path && !folders.contains(path)) path = parentOf(path);
      return folders.contains(path);
    });
    std::erase_if(sources, [&](const std::string& path) { return tree_.isIrregular(path); });
    if (sources.empty()) return;
    std::unordered_set<std::string_view> compiled;
    for (const Program& program : set_.programs) {
      for (const Build& build : program.builds) compiled.insert(build.sourceFiles.begin(), build.sourceFiles.end());
    }
    std::erase_if(sources,
                  [&](const std::string& path) { return compiled.contains(set_.files.shown(tree_.absolute(path))); });
    if (sources.empty()) return;
    set_.programs[found_.back()].diagnostics.push_back(
        {.code = Code::ProjectNotEvaluated,
         .severity = Severity::Note,
         .message = fmt::format("left out {} that no project compiles, such as {}",
                                counted(static_cast<std::int64_t>(sources.size()), "C# file"), sources.front()),
         .fix = {"name them, or their folder, as well"}});
  }

  bool isReadByUnity(const std::string& resolved) {
    const std::optional<std::string> root = findUnityRoot(tree_, resolved);
    return root && (resolved == *root || isWithin(resolved, childPath(*root, "Assets")));
  }

  void addAssemblies(std::string_view folder, const std::vector<std::string>& assemblies) {
    if (role_ == Role::Reported) refuseFolderOfAssemblies(tree_, folder, assemblies);
    for (const std::string& assembly : assemblies) addIfManaged(assembly);
  }

  /// Adds an assembly, but passes over the native libraries that a folder of assemblies usually holds too.
  void addIfManaged(const std::string& path) {
    // A file that cannot even be opened must not pass for a native one.
    tree_.requireRegularFile(path);
    tree_.files().readPart(path, 0, {});
    try {
      auto image = metadata::openImage(tree_.files(), path);
      set_.programs[add(set_.addAssembly({.path = tree_.absolute(path)}))].builds.front().image = std::move(image);
    } catch (const InputError&) {
      return;
    }
  }

  std::size_t add(std::size_t index) {
    if (role_ == Role::Reported) set_.programs[index].isReported = true;
    found_.push_back(index);
    return index;
  }

  /// Gives the one build that all loose files share, and notes whether `folder` is in a Unity project.
  Build& looseBuild(std::string_view folder) {
    if (!loose_) {
      set_.programs.push_back({.isReported = false, .builds = {{.options = {.isLooseSource = true}}}});
      loose_ = add(set_.programs.size() - 1);
    }
    if (!unityRoot_ && searched_.emplace(folder).second) unityRoot_ = findUnityRoot(tree_, tree_.absolute(folder));
    return set_.programs[*loose_].builds.front();
  }

  ProgramSet& set_;
  FileTree& tree_;
  Role role_;
  /// A source file is read as part of the project that compiles it.
  bool findsProjects_;
  std::vector<std::size_t> found_;
  std::optional<std::size_t> loose_;
  std::optional<std::string> unityRoot_;
  /// The folders that are known not to be in a Unity project.
  std::unordered_set<std::string> searched_;
};

}  // namespace

Programs findPrograms(const io::FileSystem& files, const Inputs& inputs) {
  const auto& [paths, references, properties, keepsFilesLoose] = inputs;
  Programs result;
  ProgramSet set(files, properties, result);
  // A single path cannot name a file twice, which spares a large folder the search for repeats.
  std::unordered_set<std::string> taken;
  auto* const guard = paths.size() + references.size() > 1 ? &taken : nullptr;
  PathReader(set, Role::Reported, !keepsFilesLoose).read(paths, guard);
  const std::vector<std::size_t> common = PathReader(set, Role::Reference, false).read(references, guard);
  referToEditorBuilds(result.programs);
  set.completeReferences(common);
  return result;
}

}  // namespace clrlayout::project
