#include "layout/project/named_files.h"

#include <fmt/core.h>

#include <map>
#include <optional>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "layout/project/enclosing_project.h"
#include "layout/support/input_error.h"
#include "layout/support/paths.h"

namespace clrlayout::project {
namespace {

/// Reports a project for those of `files` that it compiles, and moves them to `adopted`. A project that compiles none
/// of them is no input, and leaves no trace.
std::optional<std::size_t> adoptInto(ProgramSet& set, const std::string& project, const std::vector<std::string>& files,
                                     std::unordered_set<std::string>& adopted) {
  FileTree& tree = set.files.tree;
  const std::size_t known = set.programs.size();
  const std::size_t index = set.addProject(project);
  Program& program = set.programs[index];
  std::unordered_map<std::string, const std::string*> compiled;
  for (const Build& build : program.builds) {
    for (const std::string& path : build.sourceFiles) compiled.try_emplace(tree.identityOf(path), &path);
  }
  std::set<std::string, std::less<>> named;
  for (const std::string& file : files) {
    const auto found = compiled.find(tree.identityOf(file));
    if (found == compiled.end()) continue;
    named.insert(*found->second);
    adopted.insert(file);
  }
  if (named.empty()) {
    set.forgetFrom(known);
    return std::nullopt;
  }
  if (program.isReported) return std::nullopt;
  program.isReported = true;
  for (Build& build : program.builds) build.options.namedFiles = named;
  return index;
}

}  // namespace

std::vector<std::size_t> adoptNamedFiles(ProgramSet& set, std::vector<std::string>& sourceFiles,
                                         std::vector<Diagnostic>& warnings) {
  FileTree& tree = set.files.tree;
  std::unordered_map<std::string_view, std::string> projectByFolder;
  std::map<std::string, std::vector<std::string>> filesByProject;
  for (const std::string& file : sourceFiles) {
    if (file == "-") continue;
    const auto [entry, isNew] = projectByFolder.try_emplace(parentOf(file));
    if (isNew) entry->second = projectAround(tree, file);
    if (!entry->second.empty()) filesByProject[entry->second].push_back(file);
  }
  std::vector<std::size_t> projects;
  std::unordered_set<std::string> adopted;
  for (const auto& [project, files] : filesByProject) {
    const std::size_t known = set.programs.size();
    try {
      if (const std::optional<std::size_t> index = adoptInto(set, project, files, adopted)) projects.push_back(*index);
    } catch (const InputError& error) {
      // The project was not asked for, so its files can still be read by themselves.
      set.forgetFrom(known);
      warnings.push_back({.code = Code::ProjectNotEvaluated,
                          .severity = Severity::Warning,
                          .message = fmt::format("{} is read without its project: {}{}", files.front(),
                                                 error.where.empty() ? "" : error.where + ": ", error.what())});
    }
  }
  std::erase_if(sourceFiles, [&](const std::string& file) { return adopted.contains(file); });
  return projects;
}

}  // namespace clrlayout::project
