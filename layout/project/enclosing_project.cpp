#include "layout/project/enclosing_project.h"

#include <algorithm>
#include <set>

#include "layout/io/files.h"
#include "layout/project/file_tree.h"
#include "layout/project/paths.h"
#include "layout/project/programs.h"

namespace clrlayout::project {
namespace {

/// Empty if there is none.
std::string nearestProject(FileTree& tree, std::string_view folder) {
  const auto never = [](std::string_view /*path*/) { return false; };
  const auto isProject = [](std::string_view path) { return io::extensionOf(path) == ".csproj"; };
  for (;; folder = parentOf(folder)) {
    const std::vector<std::string> found = tree.walk(std::string(folder), never, isProject);
    if (!found.empty()) return found.front();
    if (parentOf(folder) == folder) return {};
  }
}

bool importsSystem(const std::string& project) {
  const Programs found = findPrograms({&project, 1}, {});
  return std::ranges::all_of(found.programs.front().builds, [](const Build& build) {
    return std::ranges::count(build.options.usings, "System", &csharp::ProjectUsing::name) > 0;
  });
}

}  // namespace

bool projectsImportSystem(std::span<const std::string> sourceFiles) {
  FileTree tree;
  std::set<std::string_view> folders;
  std::set<std::string> projects;
  try {
    for (const std::string& file : sourceFiles) {
      if (file == "-") return false;
      if (folders.insert(parentOf(file)).second) projects.insert(nearestProject(tree, tree.absolute(parentOf(file))));
    }
    return !projects.contains("") && std::ranges::all_of(projects, importsSystem);
  } catch (const InputError&) {
    // A folder or project that cannot be read is no evidence, and is not among the inputs.
    return false;
  }
}

}  // namespace clrlayout::project
