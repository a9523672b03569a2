#include "layout/workspace/remedy_commands.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "layout/diagnostics/shell_words.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"

namespace clrlayout {
namespace {

bool isSolutionFile(std::string_view path) {
  return extensionOf(path) == ".sln" || extensionOf(path) == ".slnx";
}

/// Chooses what to hand to `dotnet`, so that as few commands as possible serve all diagnostics.
class CommandSubjects {
 public:
  CommandSubjects(const project::Programs& found, const Request& request, const io::FileSystem& files) {
    for (const std::string& path : request.paths) addSolutionsAt(path, files);
    // A project builds those that it refers to, so the ones that refer to most come first.
    std::vector<const project::Program*> projects;
    for (const project::Program& program : found.programs) {
      if (program.isReported && extensionOf(program.path) == ".csproj") projects.push_back(&program);
    }
    std::ranges::stable_sort(projects, std::greater(),
                             [](const auto* each) { return each->builds[0].references.size(); });
    for (const project::Program* program : projects) {
      const std::string_view subject = solutionOf(program->path);
      claim(*program, subject);
      for (const project::Build& build : program->builds) {
        for (const std::size_t other : build.references) claim(found.programs[other], subject);
      }
    }
  }

  /// Takes the path of a project or of a source file. Gives an empty one if no project has it.
  std::string_view of(std::string_view path) const { return byFile_.contains(path) ? byFile_.at(path) : ""; }

 private:
  void addSolutionsAt(const std::string& path, const io::FileSystem& files) {
    std::vector<std::string> candidates{path};
    for (const io::FolderEntry& entry : files.list(path).entries) {
      candidates.push_back(childPath(path == "." ? "" : path, entry.name));
    }
    for (const std::string& each : candidates) {
      if (!isSolutionFile(each) || !files.isFile(each)) continue;
      try {
        solutions_.emplace(each, files.readText(each).text);
      } catch (const InputError&) {
        // The projects can still be named one by one.
        continue;
      }
    }
  }

  std::string_view solutionOf(const std::string& project) const {
    for (const auto& [path, text] : solutions_) {
      if (text.find(fileNameOf(project)) != std::string::npos) return path;
    }
    return project;
  }

  void claim(const project::Program& program, std::string_view subject) {
    if (!byFile_.try_emplace(program.path, subject).second) return;
    for (const project::Build& build : program.builds) {
      for (const std::string& file : build.sourceFiles) byFile_.try_emplace(file, subject);
    }
  }

  /// The texts of the solutions that the request names, or that lie in a folder which it names.
  std::map<std::string, std::string> solutions_;
  std::unordered_map<std::string_view, std::string_view> byFile_;
};

std::string optionsFor(Remedy remedy, const Request& request) {
  std::string options;
  for (const auto& [name, value] : request.properties) {
    // Those by which clrlayout.Build describes its build mean nothing to MSBuild.
    if (name.starts_with("clrlayout")) continue;
    const bool isConfiguration = name == "configuration" && remedy == Remedy::Build;
    options +=
        isConfiguration ? " -c " + quotedForShell(value) : ' ' + quotedForShell(fmt::format("-p:{}={}", name, value));
  }
  return options;
}

}  // namespace

void addRemedyCommands(std::span<Diagnostic> diagnostics, const project::Programs& found, const Request& request,
                       const io::FileSystem& files) {
  std::optional<CommandSubjects> subjects;
  for (Diagnostic& each : diagnostics) {
    const Remedy remedy = each.fix.remedy;
    if ((remedy != Remedy::Restore && remedy != Remedy::Build) || each.location.file == nullptr) continue;
    if (!subjects) subjects.emplace(found, request, files);
    const std::string subject(subjects->of(each.location.file->path));
    if (subject.empty()) continue;
    each.fix.command = fmt::format("dotnet {} {}{}", remedy == Remedy::Build ? "build" : "restore",
                                   quotedForShell(subject), optionsFor(remedy, request));
  }
}

}  // namespace clrlayout
