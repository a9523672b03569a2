#include "layout/project/msbuild/solution.h"

#include <fmt/core.h>

#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

struct SolutionEntry {
  std::string path;
  SourceLocation location;
};

/// Reads a .sln file, in which each project has a line of the form: Project("{KIND}") = "NAME", "PATH", "{ID}"
std::vector<SolutionEntry> listTextSolution(const SourceFile& source) {
  if (source.text.find("Microsoft Visual Studio Solution File") == std::string::npos) {
    throw InputError("not a solution: its \"Microsoft Visual Studio Solution File\" line is missing", {&source});
  }
  std::vector<SolutionEntry> entries;
  for (const std::string_view line : split(source.text, "\r\n")) {
    const SourceLocation location{&source, static_cast<std::uint32_t>(line.data() - source.text.data())};
    if (line.starts_with("<<<<<<<")) throw InputError("a merge conflict is not resolved", location);
    if (!line.starts_with("Project(")) continue;
    constexpr std::size_t kPathPiece = 5;
    const std::vector<std::string_view> pieces = split(line, "\"");
    if (pieces.size() <= kPathPiece) throw InputError("expected a project's name and path, in quotes", location);
    // This kind is a solution folder, whose name may look like a project's path.
    if (equalsIgnoringCase(pieces[1], "{2150E333-8FDC-42A3-9474-1A3956D46DE8}")) continue;
    entries.push_back({std::string(pieces[kPathPiece]), location});
  }
  return entries;
}

std::vector<SolutionEntry> listXmlSolution(const std::string& path, const SourceFile& source) {
  const std::unique_ptr<XmlFile> file = parseXml(path, source, "Solution");
  std::vector<SolutionEntry> entries;
  forEachDescendant(file->root(), [&](pugi::xml_node element) {
    if (isNamed(element, "Project")) entries.push_back({element.attribute("Path").value(), file->locationOf(element)});
  });
  return entries;
}

}  // namespace

Solution readSolution(ProjectFiles& files, const std::string& path) {
  const SourceFile& source = files.read(path);
  const bool isXml = extensionOf(path) == ".slnx";
  Solution solution;
  for (const SolutionEntry& entry : isXml ? listXmlSolution(path, source) : listTextSolution(source)) {
    const std::string wanted = resolvePath(parentOf(path), entry.path);
    const std::string extension = extensionOf(wanted);
    if (extension == ".csproj") {
      const std::optional<std::string> project = files.locateFile(wanted);
      if (!project) throw InputError(fmt::format("the project {} does not exist", files.shown(wanted)), entry.location);
      solution.projects.push_back(*project);
    } else if (extension == ".fsproj" || extension == ".vbproj") {
      solution.diagnostics.push_back({.code = Code::ProjectNotEvaluated,
                                      .severity = Severity::Warning,
                                      .message = files.shown(wanted) + " is not a C# project, and is left out",
                                      .location = entry.location,
                                      .fix = {"build it, and name its assembly"}});
    }
  }
  if (solution.projects.empty()) throw InputError("the solution holds no C# project", {&source});
  return solution;
}

}  // namespace clrlayout::project
