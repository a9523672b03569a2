#include "layout/optimize/project_links.h"

#include <algorithm>
#include <map>
#include <set>

#include "layout/project/files/xml_file.h"
#include "layout/project/msbuild/path_pattern.h"
#include "layout/project/sdk/target_framework.h"
#include "layout/support/limits.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::optimize {
namespace {

using Texts = std::vector<std::string>;

/// Stands for a value that is not spelt out here. It has the form of a property function, and so is treated as one.
constexpr std::string_view kComputed = "$([])";

bool isComputed(std::string_view text) {
  return text.find("$(") != std::string_view::npos || text.find("@(") != std::string_view::npos;
}

/// Gives each head followed by each tail. A property that is built from itself could double without end.
Texts joinEach(const Texts& heads, const Texts& tails) {
  constexpr std::size_t kMostValues = 64;
  constexpr std::size_t kLongestValue = 4096;
  Texts joined;
  for (const std::string& head : heads) {
    for (const std::string& tail : tails) {
      if (joined.size() == kMostValues || head.size() + tail.size() > kLongestValue) return {std::string(kComputed)};
      addOnce(joined, head + tail);
    }
  }
  return joined;
}

/// Tells whether an item names one file outright. One that a target adds or that depends on `Exists` is not required.
bool isRequiredItem(pugi::xml_node item) {
  if (!project::isNamed(item, "Compile") && !project::isNamed(item, "ProjectReference")) return false;
  const std::string_view include = item.attribute("Include").value();
  if (include.empty() || include.find_first_of("$@%*?;") != std::string_view::npos) return false;
  for (pugi::xml_node element = item; !element.empty(); element = element.parent()) {
    const bool asksIfItExists = toLower(element.attribute("Condition").value()).find("exists") != std::string::npos;
    if (asksIfItExists || project::isNamed(element, "Target")) return false;
  }
  return true;
}

class LinkReader {
 public:
  LinkReader(project::FileTree& tree, const std::string& path) : tree_(tree) {
    const std::string folder(parentOf(path));
    properties_["msbuildprojectdirectory"] = {folder};
    properties_["projectdir"] = {folder + '/'};
    properties_["msbuildprojectname"] = {std::string(stemOf(path))};
    properties_["configuration"] = links.configurations;
    readAllAbove(folder, "Directory.Build.props");
    readFile(path, 0);
    readAllAbove(folder, "Directory.Build.targets");
    // As in MSBuild, items come after all properties.
    for (const auto& file : files_) readItems(*file);
    for (const std::string& name : partsOf("$(Configurations)")) addOnce(links.configurations, name);
    readNamedTargets();
  }

  ProjectLinks links;

 private:
  /// MSBuild imports the nearest such file, which commonly imports the next by a path that it computes.
  void readAllAbove(std::string_view folder, std::string_view name) {
    if (parentOf(folder) != folder) readAllAbove(parentOf(folder), name);
    if (const std::string path = childPath(folder, name); tree_.isFile(path)) readFile(path, 0);
  }

  void readFile(const std::string& path, int depth) {
    if (depth > limits::kSyntaxDepth || !seen_.insert(tree_.identityOf(path)).second) return;
    const SourceFile& text = *texts_.emplace_back(std::make_unique<SourceFile>(tree_.files().readText(path)));
    const project::XmlFile& file = *files_.emplace_back(project::parseXml(path, text, "Project"));
    project::forEachDescendant(file.root(), [&](pugi::xml_node element) {
      enter(file);
      if (project::isNamed(element.parent(), "PropertyGroup")) define(element);
      if (!project::isNamed(element, "Import")) return;
      for (const std::string& pattern : pathsIn(element.attribute("Project").value())) {
        for (const std::string& other : filesAt(tree_, parentOf(path), pattern)) readFile(other, depth + 1);
      }
    });
  }

  void enter(const project::XmlFile& file) {
    properties_["msbuildthisfiledirectory"] = {std::string(parentOf(file.path)) + '/'};
  }

  void define(pugi::xml_node property) {
    std::string name = toLower(property.name());
    // A build for one of several frameworks or configurations has that one in the singular property.
    const bool listsChoices = name == "targetframeworks" || name == "configurations";
    const Texts values = listsChoices ? partsOf(project::textOf(property)) : expand(project::textOf(property));
    for (const std::string& value : values) {
      addOnce(properties_[name], value);
      if (listsChoices) addOnce(properties_[name.substr(0, name.size() - 1)], value);
    }
  }

  void readItems(const project::XmlFile& file) {
    enter(file);
    project::forEachDescendant(file.root(), [&](pugi::xml_node item) {
      const std::string_view include = item.attribute("Include").value();
      if (isRequiredItem(item)) links.required.emplace_back(trim(include));
      if (project::isNamed(item, "ProjectReference")) {
        for (const std::string& path : pathsIn(include)) links.projects.push_back(path);
      } else if (project::isNamed(item, "Compile") || extensionOf(include) == ".cs") {
        for (const std::string& path : pathsIn(include)) links.sources.push_back(path);
      } else if (project::isNamed(item, "Using")) {
        const auto metadata = [&](const char* name) {
          return std::string(item.attribute(name).as_string(item.child_value(name)));
        };
        links.usings.push_back(
            {std::string(include), metadata("Alias"), equalsIgnoringCase(metadata("Static"), "true")});
      }
    });
  }

  void readNamedTargets() {
    for (const std::string& identifier : partsOf("$(RuntimeIdentifier);$(RuntimeIdentifiers)")) {
      const std::vector<Target> covered = project::targetsNamedBy(identifier);
      if (covered.size() == 1) addOnce(links.namedTargets, covered.front());
    }
    Texts processors = partsOf("$(Platform);$(Platforms);$(PlatformTarget)");
    for (std::string& name : processors) name = toLower(name);
    const bool prefers32Bit = std::ranges::any_of(
        partsOf("$(Prefer32Bit)"), [](const std::string& value) { return equalsIgnoringCase(value, "true"); });
    if (prefers32Bit || contains(processors, "win32")) processors.emplace_back("x86");
    for (const Target target : kUsualTargets) {
      const std::string_view name = nameOf(target);
      if (contains(processors, name.substr(name.rfind('-') + 1))) addOnce(links.namedTargets, target);
    }
  }

  /// Gives every text that `text` can become. A property that is set nowhere is empty, as in MSBuild.
  Texts expand(std::string_view text) const {
    Texts results{""};
    for (std::size_t open = text.find("$("); open != std::string_view::npos; open = text.find("$(")) {
      const std::size_t close = text.find_first_of(").[(", open + 2);
      if (close == std::string_view::npos || text[close] != ')') return {std::string(kComputed)};
      results = joinEach(results, {std::string(text.substr(0, open))});
      const auto values = properties_.find(toLower(trim(text.substr(open + 2, close - open - 2))));
      if (values != properties_.end()) results = joinEach(results, values->second);
      text.remove_prefix(close + 1);
    }
    return joinEach(results, {std::string(text)});
  }

  /// Gives the entries of a list with semicolons, in every form that they can take.
  Texts partsOf(std::string_view list) const {
    Texts parts;
    for (const std::string_view entry : split(list, ";")) {
      for (const std::string& text : expand(entry)) {
        for (const std::string_view part : split(text, ";")) parts.emplace_back(part);
      }
    }
    return parts;
  }

  Texts pathsIn(std::string_view list) {
    Texts paths = partsOf(list);
    const auto isEscaped = [](const std::string& path) { return path.find('%') != std::string::npos; };
    if (std::erase_if(paths, isComputed) > 0 || std::ranges::any_of(paths, isEscaped)) links.hasComputedPaths = true;
    return paths;
  }

  project::FileTree& tree_;
  std::set<std::string> seen_;
  std::vector<std::unique_ptr<SourceFile>> texts_;
  std::vector<std::unique_ptr<project::XmlFile>> files_;
  /// Every value of each property, by its name in lower case.
  std::map<std::string, Texts> properties_;
};

}  // namespace

ProjectLinks readProjectLinks(project::FileTree& tree, const std::string& path) {
  return LinkReader(tree, path).links;
}

std::vector<std::string> filesAt(project::FileTree& tree, std::string_view folder, std::string_view pattern) {
  if (project::hasWildcard(pattern)) {
    const project::PathPattern wildcards(folder, pattern);
    return wildcards.startsAtRoot() ? Texts{} : wildcards.expand(tree, {});
  }
  const std::optional<std::string> path = tree.locate(resolvePath(folder, pattern));
  return path && tree.isFile(*path) ? Texts{*path} : Texts{};
}

}  // namespace clrlayout::optimize
