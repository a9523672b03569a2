#include "layout/project/enclosing_project.h"

#include <algorithm>
#include <set>

#include "layout/project/files/file_tree.h"
#include "layout/project/programs.h"
#include "layout/support/paths.h"

namespace clrlayout::project {
namespace {

/// Finds a project in `folder`, or in the nearest folder above it that has one. Gives an empty path if there is none.
std::string nearestProject(FileTree& tree, std::string_view folder) {
  const auto never = [](std::string_view /*path*/) { return false; };
  const auto isProject = [](std::string_view path) { return extensionOf(path) == ".csproj"; };
  for (;; folder = parentOf(folder)) {
    const std::vector<std::string> found = tree.walk(std::string(folder), never, isProject);
    if (!found.empty()) return found.front();
    if (parentOf(folder) == folder) return {};
  }
}

bool importsSystem(const io::FileSystem& files, const std::string& project) {
  const Programs found = findPrograms(files, {.paths = {project}});
  return std::ranges::all_of(found.programs.front().builds, [](const Build& build) {
    return std::ranges::count(build.options.usings, "System", &csharp::ProjectUsing::name) > 0;
  });
}

}  // namespace

bool projectsImportSystem(const io::FileSystem& files, std::span<const std::string> sourceFiles) {
  FileTree tree(files);
  std::set<std::string_view> folders;
  std::set<std::string> projects;
  try {
    for (const std::string& file : sourceFiles) {
      if (file == "-") return false;
      if (folders.insert(parentOf(file)).second) projects.insert(nearestProject(tree, tree.absolute(parentOf(file))));
    }
    return !projects.contains("") &&
           std::ranges::all_of(projects, [&](const std::string& project) { return importsSystem(files, project); });
  } catch (const InputError&) {
    // A folder or project that cannot be read is no evidence, and is not among the inputs.
    return false;
  }
}

std::string projectAround(FileTree& tree, const std::string& sourceFile) {
  try {
    return nearestProject(tree, tree.absolute(parentOf(sourceFile)));
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace clrlayout::project
