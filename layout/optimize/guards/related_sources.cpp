#include "layout/optimize/guards/related_sources.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <unordered_set>

#include "layout/optimize/project_links.h"
#include "layout/project/unity/unity.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::optimize {
namespace {

bool holdsCode(std::string_view path) {
  return extensionOf(path) == ".cs" || isMarkupWithCode(path);
}

bool isProjectFile(std::string_view path) {
  return extensionOf(path) == ".csproj";
}

class SourceFinder {
 public:
  SourceFinder(Store& store, const Request& request) : store_(store), request_(request), tree_(store.files()) {}

  RelatedSources found;

  void addCompiledFiles(const project::Programs& programs) {
    for (const project::Program& program : programs.programs) {
      for (const project::Build& build : program.builds) {
        for (const std::string& path : build.sourceFiles) addCompiledFile(path);
      }
      if (isProjectFile(program.path)) addProject(tree_.absolute(program.path));
    }
  }

  void addSurroundingsOfLooseFiles(const project::Programs& programs) {
    std::unordered_set<std::string_view> folders;
    for (const project::Program& program : programs.programs) {
      if (isProjectFile(program.path)) continue;
      for (const project::Build& build : program.builds) {
        for (const std::string& path : build.sourceFiles) {
          if (path != "-" && folders.insert(parentOf(path)).second) addSurroundings(tree_.absolute(parentOf(path)));
        }
      }
    }
  }

  /// Reads each project that has been added, and those that it leads to.
  void readProjects() {
    while (!waitingProjects_.empty()) {
      const std::string path = std::move(waitingProjects_.back());
      waitingProjects_.pop_back();
      readProject(path);
    }
  }

 private:
  /// `listed` is the same file, as the listing of its folder spells it.
  void addFile(const std::string& path, const std::string& listed) {
    if (spellings_.insert(path).second && (path == "-" || identities_.insert(tree_.identityOf(listed)).second)) {
      found.paths.push_back(path);
    }
  }

  void addCompiledFile(const std::string& path) {
    if (spellings_.contains(path)) return;
    // One listing of the folder tells the identity of every file in it.
    if (path != "-") tree_.readAhead(std::string(parentOf(path)));
    addFile(path, path);
  }

  /// Messages show these paths, so one that lies below the current folder is made relative.
  void addResolvedFile(const std::string& path) {
    const std::string& here = tree_.currentFolder();
    addFile(isWithin(path, here) ? relativePath(path, here) : path, path);
  }

  void addProject(const std::string& path) {
    if (identities_.insert(tree_.identityOf(path)).second) waitingProjects_.push_back(path);
  }

  void addAllBelow(const std::string& folder) {
    const auto mayHoldSource = [](std::string_view path) {
      const std::string name = toLower(fileNameOf(path));
      return !name.starts_with('.') && name != "bin" && name != "obj" && name != "node_modules";
    };
    if (!walkedFolders_.insert(folder).second) return;
    for (const std::string& path : tree_.walk(folder, mayHoldSource, holdsCode)) addResolvedFile(path);
  }

  std::vector<std::string> filesIn(std::string_view folder, const project::FileTree::Filter& isWanted) {
    return tree_.walk(std::string(folder), [](std::string_view /*subfolder*/) { return false; }, isWanted);
  }

  void addSurroundings(const std::string& start) {
    for (const std::string& path : filesIn(start, holdsCode)) addResolvedFile(path);
    if (const auto unityRoot = project::findUnityRoot(tree_, start)) addAllBelow(childPath(*unityRoot, "Assets"));
    for (std::string_view folder = start; searchedFolders_.emplace(folder).second; folder = parentOf(folder)) {
      // A folder far above, such as /home, may be closed to the user. It is then no part of their project.
      const io::FolderListing listing = tree_.files().list(std::string(folder));
      if (!listing.error.empty()) return;
      if (std::ranges::none_of(listing.entries, isProjectFile, &io::FolderEntry::name)) continue;
      const std::vector<std::string> projects = filesIn(folder, isProjectFile);
      for (const std::string& path : projects) addProject(path);
      if (!projects.empty()) return;
    }
  }

  void readProject(const std::string& path) {
    const std::string folder(parentOf(path));
    addAllBelow(folder);
    ProjectLinks links = readProjectLinks(tree_, path);
    for (const std::string& file : links.required) {
      // It may lie in a submodule that is not checked out.
      if (!found.failure && filesAt(tree_, folder, file).empty()) {
        found.failure = fmt::format("{} names {}, which does not exist", fileNameOf(path), file);
      }
    }
    for (const std::string& pattern : links.sources) {
      for (const std::string& file : filesAt(tree_, folder, pattern)) {
        if (holdsCode(file)) addResolvedFile(file);
      }
    }
    for (const std::string& pattern : links.projects) {
      for (const std::string& file : filesAt(tree_, folder, pattern)) {
        if (isProjectFile(file)) addProject(file);
      }
    }
    std::ranges::move(links.usings, std::back_inserter(found.usings));
    if (!links.hasComputedPaths) return;
    for (const std::string& configuration : links.configurations) {
      project::Inputs inputs{.paths = {path}, .properties = request_.properties};
      inputs.properties["configuration"] = configuration;
      addCompiledFiles(*store_.programs(inputs));
    }
  }

  Store& store_;
  const Request& request_;
  project::FileTree tree_;
  std::unordered_set<std::string> spellings_;
  /// Those of the files and projects that have been added.
  std::unordered_set<std::string> identities_;
  std::unordered_set<std::string> walkedFolders_;
  /// The folders from which the nearest project has been looked for.
  std::unordered_set<std::string> searchedFolders_;
  std::vector<std::string> waitingProjects_;
};

}  // namespace

RelatedSources findRelatedSources(const Snapshot& snapshot, const Request& request) {
  SourceFinder finder(snapshot.store(), request);
  try {
    finder.addCompiledFiles(snapshot.projects());
    finder.addSurroundingsOfLooseFiles(snapshot.projects());
    finder.readProjects();
  } catch (const InputError& error) {
    finder.found.failure = error.where.empty() ? error.what() : error.where + ": " + error.what();
  }
  return std::move(finder.found);
}

bool isMarkupWithCode(std::string_view path) {
  const std::string extension = extensionOf(path);
  return extension == ".razor" || extension == ".cshtml";
}

}  // namespace clrlayout::optimize
