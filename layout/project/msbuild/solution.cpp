#include "layout/project/msbuild/solution.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/io/json_document.h"
#include "layout/project/msbuild/values.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

struct SolutionEntry {
  std::string path;
  SourceLocation location;
  std::vector<ConfigurationPair> mapping;
};

/// Splits a text such as "Debug|Any CPU".
ConfigurationPair parsePair(std::string_view text) {
  const std::size_t bar = std::min(text.find('|'), text.size());
  return {std::string(trim(text.substr(0, bar))), std::string(trim(text.substr(std::min(bar + 1, text.size()))))};
}

/// A solution calls the platform "Any CPU", and passes it to its projects without the space.
std::string projectPlatformOf(const std::string& platform) {
  return equalsIgnoringCase(platform, "Any CPU") ? "AnyCPU" : platform;
}

bool isSamePlatform(const std::string& a, const std::string& b) {
  return equalsIgnoringCase(projectPlatformOf(a), projectPlatformOf(b));
}

/// Reads a .sln file, in which these lines matter:
///
///     Project("{KIND}") = "NAME", "PATH", "{ID}"
///     Debug|Any CPU = Debug|Any CPU                      in the section SolutionConfigurationPlatforms
///     {ID}.Debug|Any CPU.ActiveCfg = Release|x64         in the section ProjectConfigurationPlatforms
std::vector<SolutionEntry> listTextSolution(const SourceFile& source, std::vector<ConfigurationPair>& configurations) {
  if (source.text.find("Microsoft Visual Studio Solution File") == std::string::npos) {
    throw InputError("not a solution: its \"Microsoft Visual Studio Solution File\" line is missing", {&source});
  }
  std::vector<SolutionEntry> entries;
  std::vector<std::string_view> ids;
  std::map<std::string, std::string_view> active;
  std::string_view section;
  for (const std::string_view line : split(source.text, "\r\n")) {
    const SourceLocation location{&source, static_cast<std::uint32_t>(line.data() - source.text.data())};
    if (line.starts_with("<<<<<<<")) throw InputError("a merge conflict is not resolved", location);
    const std::string_view key = trim(line.substr(0, line.find('=')));
    if (line.starts_with("GlobalSection(") || line == "EndGlobalSection") {
      section = key;
    } else if (section == "GlobalSection(SolutionConfigurationPlatforms)" && contains(key, '|')) {
      configurations.push_back(parsePair(key));
    } else if (section == "GlobalSection(ProjectConfigurationPlatforms)" && key.ends_with(".ActiveCfg")) {
      active[toLower(key)] = line.substr(line.find('=') + 1);
    }
    if (!line.starts_with("Project(")) continue;
    constexpr std::size_t kPathPiece = 5;
    const std::vector<std::string_view> pieces = split(line, "\"");
    if (pieces.size() <= kPathPiece) throw InputError("expected a project's name and path, in quotes", location);
    // This kind is a solution folder, whose name may look like a project's path.
    if (equalsIgnoringCase(pieces[1], "{2150E333-8FDC-42A3-9474-1A3956D46DE8}")) continue;
    entries.push_back({std::string(pieces[kPathPiece]), location});
    ids.push_back(pieces.back());
  }
  for (std::size_t i = 0; i < entries.size(); ++i) {
    for (const auto& [configuration, platform] : configurations) {
      const auto found = active.find(toLower(fmt::format("{}.{}|{}.ActiveCfg", ids[i], configuration, platform)));
      entries[i].mapping.push_back(found != active.end() ? parsePair(found->second) : ConfigurationPair());
    }
  }
  return entries;
}

/// Applies rules such as `<Platform Solution="*|x64" Project="x64"/>`, of which the most specific that fits decides.
/// Naming the configuration counts for more than naming the platform.
void applyMappingRules(pugi::xml_node parent, const ConfigurationPair& own, ConfigurationPair& mapped) {
  std::pair<bool, bool> bestForPlatform;
  std::pair<bool, bool> bestForConfiguration;
  for (const pugi::xml_node rule : parent.children()) {
    const bool isPlatform = isNamed(rule, "Platform");
    if (!isPlatform && !isNamed(rule, "BuildType")) continue;
    const auto [configuration, platform] = parsePair(rule.attribute("Solution").value());
    const auto isAny = [](const std::string& part) { return part.empty() || part == "*"; };
    if (!isAny(configuration) && !equalsIgnoringCase(configuration, own.configuration)) continue;
    if (!isAny(platform) && !isSamePlatform(platform, own.platform)) continue;
    const std::pair rank(!isAny(configuration), !isAny(platform));
    std::pair<bool, bool>& best = isPlatform ? bestForPlatform : bestForConfiguration;
    if (rank < best) continue;
    best = rank;
    const std::string value = rule.attribute("Project").value();
    (isPlatform ? mapped.platform : mapped.configuration) =
        isAny(value) ? (isPlatform ? own.platform : own.configuration) : value;
  }
}

std::vector<SolutionEntry> listXmlSolution(const std::string& path, const SourceFile& source,
                                           std::vector<ConfigurationPair>& configurations) {
  const std::unique_ptr<XmlFile> file = parseXml(path, source, "Solution");
  const pugi::xml_node listed = file->root().child("Configurations");
  const auto namesOf = [&](const char* kind, std::vector<std::string> unstated) {
    std::vector<std::string> names;
    for (const pugi::xml_node each : listed.children(kind)) names.emplace_back(each.attribute("Name").value());
    return names.empty() ? std::move(unstated) : std::move(names);
  };
  for (const std::string& configuration : namesOf("BuildType", {"Debug", "Release"})) {
    for (const std::string& platform : namesOf("Platform", {"Any CPU"})) {
      configurations.push_back({configuration, platform});
    }
  }
  std::vector<SolutionEntry> entries;
  forEachDescendant(file->root(), [&](pugi::xml_node element) {
    if (!isNamed(element, "Project")) return;
    entries.push_back({element.attribute("Path").value(), file->locationOf(element)});
    for (const ConfigurationPair& own : configurations) {
      ConfigurationPair mapped{own.configuration, "Any CPU"};
      for (const pugi::xml_node type : listed.children("ProjectType")) {
        const std::string extension = toLower(type.attribute("Extension").value());
        if (extension == "csproj" || extension == ".csproj") applyMappingRules(type, own, mapped);
      }
      applyMappingRules(element, own, mapped);
      entries.back().mapping.push_back(std::move(mapped));
    }
  });
  return entries;
}

Solution readWholeSolution(ProjectFiles& files, const std::string& path) {
  const SourceFile& source = files.read(path);
  Solution solution{.path = path};
  std::vector<SolutionEntry> entries = extensionOf(path) == ".slnx"
                                           ? listXmlSolution(path, source, solution.configurations)
                                           : listTextSolution(source, solution.configurations);
  for (SolutionEntry& entry : entries) {
    const std::string wanted = resolvePath(parentOf(path), entry.path);
    const std::string extension = extensionOf(wanted);
    if (extension == ".csproj") {
      const std::optional<std::string> project = files.locateFile(wanted);
      if (!project) throw InputError(fmt::format("the project {} does not exist", files.shown(wanted)), entry.location);
      solution.projects.push_back(*project);
      solution.mappings[*project] = std::move(entry.mapping);
    } else if (extension == ".fsproj" || extension == ".vbproj") {
      solution.diagnostics.push_back({.code = Code::ProjectNotEvaluated,
                                      .severity = Severity::Warning,
                                      .message = files.shown(wanted) + " is not a C# project, and is left out",
                                      .location = entry.location,
                                      .fix = {"build it, and name its assembly"}});
    }
  }
  return solution;
}

/// A filter names a solution, and those of its projects that are to be built.
Solution readSolutionFilter(ProjectFiles& files, const std::string& path) {
  const io::JsonDocument document(files.read(path));
  const io::JsonNode filter = document.root().at("solution");
  const std::optional<std::string> whole = files.locateFile(resolvePath(parentOf(path), filter.at("path").string()));
  if (!whole) filter.at("path").fail("the solution does not exist");
  Solution solution = readWholeSolution(files, *whole);
  std::vector<std::string> kept;
  for (const io::JsonNode& each : filter.at("projects").items()) {
    kept.push_back(toLower(resolvePath(parentOf(*whole), each.string())));
  }
  std::erase_if(solution.projects, [&](const std::string& project) { return !contains(kept, toLower(project)); });
  solution.diagnostics.clear();
  return solution;
}

}  // namespace

Solution readSolution(ProjectFiles& files, const std::string& path) {
  Solution solution = extensionOf(path) == ".slnf" ? readSolutionFilter(files, path) : readWholeSolution(files, path);
  if (solution.projects.empty()) throw InputError("the solution holds no C# project", {&files.read(path)});
  return solution;
}

GlobalProperties Solution::propertiesFor(const std::string& project, GlobalProperties given,
                                         std::string_view wantedPlatform) const {
  given.insert({{"buildingsolutionfile", "true"},
                {"solutiondir", escape(childPath(parentOf(path), ""))},
                {"solutionpath", escape(path)},
                {"solutionname", escape(stemOf(path))},
                {"solutionfilename", escape(fileNameOf(path))},
                {"solutionext", extensionOf(path)}});
  const auto mapping = mappings.find(project);
  if (mapping == mappings.end()) {
    // MSBuild builds a project that the solution does not list with its own defaults.
    given.erase("configuration");
    given.erase("platform");
    return given;
  }
  const auto firstOf = [&](std::initializer_list<std::string_view> preferred, std::string ConfigurationPair::* part) {
    for (const std::string_view name : preferred) {
      const auto isNamed = [&](const ConfigurationPair& each) { return equalsIgnoringCase(each.*part, name); };
      if (std::ranges::any_of(configurations, isNamed)) return std::string(name);
    }
    return configurations.empty() ? std::string() : configurations.front().*part;
  };
  const auto givenOr = [&](const char* name, const std::string& other) {
    return given.contains(name) ? given[name] : other;
  };
  const std::string configuration = givenOr("configuration", firstOf({"Debug"}, &ConfigurationPair::configuration));
  const std::string platform =
      givenOr("platform", firstOf({wantedPlatform, "Mixed Platforms", "Any CPU"}, &ConfigurationPair::platform));
  for (std::size_t i = 0; i < configurations.size(); ++i) {
    const ConfigurationPair& mapped = mapping->second[i];
    if (equalsIgnoringCase(configurations[i].configuration, configuration) &&
        isSamePlatform(configurations[i].platform, platform) && !mapped.configuration.empty()) {
      given["configuration"] = mapped.configuration;
      given["platform"] = projectPlatformOf(mapped.platform);
      return given;
    }
  }
  // The solution would not build the project at all, so it is read as if it had been named alone.
  if (given.contains("platform")) given["platform"] = projectPlatformOf(platform);
  return given;
}

}  // namespace clrlayout::project
