#include "layout/project/msbuild/evaluation.h"

#include <fmt/core.h>

#include "layout/project/msbuild/path_pattern.h"
#include "layout/project/msbuild/sdk_files.h"
#include "layout/project/sdk/target_framework.h"
#include "layout/support/limits.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {

Evaluation::Evaluation(ProjectFiles& projectFiles, const XmlFile& projectFile, const EvaluationSettings& settings)
    : files(projectFiles),
      project(projectFile),
      properties(files.tree, project.path, settings.system),
      inherited(settings.inherited),
      assumed_{"configuration", "platform"} {
  properties.set("Configuration", {"Debug"});
  properties.set("Platform", {"AnyCPU"});
  properties.set("MSBuildRuntimeType", {"Full"});
  properties.set("SolutionDir", {childPath(settings.solutionFolder, "")});
  setGlobalProperties(settings);

  std::string sdks = project.root().attribute("Sdk").value();
  for (const pugi::xml_node sdk : project.root().children("Sdk"))
    sdks.append(";").append(sdk.attribute("Name").value());
  const Place top{.file = &project};
  if (!sdks.empty()) importSdkProps(sdks, project.locationOf(project.root()), top);
  importFile(project, top);
  if (!sdks.empty()) importSdkTargets(top);
}

void Evaluation::setGlobalProperties(const EvaluationSettings& settings) {
  GlobalProperties all = settings.properties;
  const std::string& start = settings.solutionFolder.empty() ? properties.projectFolder() : settings.solutionFolder;
  if (const std::optional<std::string> path = files.tree.findAbove(start, "Directory.Build.rsp")) {
    for (const auto& [name, value] : readMsBuildResponse(files.read(*path).text)) {
      const std::array folder{std::string("%MSBuildThisFileDirectory%"), childPath(parentOf(*path), "")};
      all.try_emplace(name, callOnString(value, "replace", folder).value_or(value));
    }
  }
  // A solution calls the platform "Any CPU", and passes it to its projects without the space.
  const auto platform = all.find("platform");
  if (platform != all.end() && !settings.solutionFolder.empty() && equalsIgnoringCase(platform->second, "Any CPU")) {
    platform->second = "AnyCPU";
  }
  for (const auto& [name, value] : all) {
    properties.set(name, {value});
    global_.insert(name);
    assumed_.erase(name);
  }
}

std::string Evaluation::use(std::string_view name) {
  const Value value = properties.get(name);
  report(value.doubt, name);
  return unescape(trim(value.text));
}

void Evaluation::report(const Doubt& doubt, std::string_view subject) {
  if (!doubt) return;
  warn(fmt::format("cannot evaluate {}, which affects {}", doubt->what, subject), doubt->location,
       "build the project, and name its assembly instead");
}

void Evaluation::warn(std::string message, SourceLocation location, std::string fix) {
  diagnostics.push_back({.code = Code::ProjectNotEvaluated,
                         .severity = Severity::Warning,
                         .message = std::move(message),
                         .location = location.file != nullptr ? location : SourceLocation{project.source},
                         .fix = {std::move(fix)}});
}

Verdict Evaluation::test(const XmlFile& file, pugi::xml_node element) {
  properties.moveTo(file, element);
  const bool isImport = isNamed(element, "Import") || isNamed(element, "ImportGroup");
  return properties.test(element.attribute("Condition").value(),
                         isImport ? parentOf(file.path) : properties.projectFolder());
}

void Evaluation::visitChildren(pugi::xml_node parent, const Place& place) {
  if (place.depth > limits::kSyntaxDepth) {
    properties.failHere(
        fmt::format("imports and choices are nested over the limit of {} levels", limits::kSyntaxDepth));
  }
  for (const pugi::xml_node element : parent.children()) visit(element, place);
}

void Evaluation::visit(pugi::xml_node element, const Place& place) {
  if (isNamed(element, "ItemGroup")) {
    for (const pugi::xml_node item : element.children()) itemElements.push_back({place.file, item, place.verdict});
    return;
  }
  Place inner = place;
  inner.verdict = place.verdict & test(*place.file, element);
  ++inner.depth;
  if (inner.verdict.isRuledOut()) return;
  if (isNamed(element, "PropertyGroup")) {
    for (const pugi::xml_node property : element.children()) visitProperty(property, inner);
  } else if (isNamed(element, "Choose")) {
    visitChoice(element, inner);
  } else if (isNamed(element, "ImportGroup")) {
    visitChildren(element, inner);
  } else if (isNamed(element, "Import")) {
    visitImport(element, inner);
  } else if (isNamed(element, "Target") && !place.isInPackage) {
    inspectTarget(element, inner);
  }
}

void Evaluation::visitProperty(pugi::xml_node element, const Place& place) {
  const std::string name = toLower(element.name());
  if (name.empty() || isGlobal(name)) return;
  Value value = properties.get(name);
  // The project's own default is written as "if it is empty".
  if (assumed_.erase(name) > 0) properties.set(name, {});
  const Verdict verdict = place.verdict & test(*place.file, element);
  if (verdict.holds) value = properties.expand(textOf(element));
  if (verdict.doubt) value.doubt = verdict.doubt;
  properties.set(name, std::move(value));
}

void Evaluation::visitChoice(pugi::xml_node choice, const Place& place) {
  Verdict noneYet = place.verdict;
  for (const pugi::xml_node branch : choice.children()) {
    if (branch.type() != pugi::node_element) continue;
    const Verdict own = test(*place.file, branch);
    Place inner = place;
    inner.verdict = noneYet & own;
    if (!inner.verdict.isRuledOut()) visitChildren(branch, inner);
    noneYet = noneYet & Verdict{!own.holds, own.doubt};
  }
}

void Evaluation::visitImport(pugi::xml_node element, const Place& place) {
  const SourceLocation location = place.file->locationOf(element);
  const Value paths = properties.expand(element.attribute("Project").value());
  if (const std::string_view sdk = element.attribute("Sdk").value(); !sdk.empty()) {
    if (equalsIgnoringCase(paths.text, "Sdk.props")) importSdkProps(sdk, location, place);
    if (equalsIgnoringCase(paths.text, "Sdk.targets")) importSdkTargets(place);
    return;
  }
  // Visual Studio's own files have its version in their paths.
  if (paths.doubt && !paths.text.starts_with(kMsBuildFolder)) {
    if (!place.isInPackage) report(paths.doubt, "an import");
    return;
  }
  for (const std::string_view written : split(paths.text, ";")) {
    const std::string path = resolvePath(parentOf(place.file->path), unescape(written));
    std::vector<std::string> found;
    if (path.starts_with(kMsBuildFolder)) {
      importMsBuildFile(toLower(fileNameOf(path)), place);
    } else if (hasWildcard(written)) {
      const PathPattern pattern(parentOf(place.file->path), unescape(written));
      if (!pattern.startsAtRoot()) found = pattern.expand(files.tree, {});
    } else if (const auto located = files.locateFile(path)) {
      found.push_back(*located);
    } else if (place.verdict.holds && !place.isInPackage) {
      warn(fmt::format("the imported file {} does not exist, so its settings are missing", files.shown(path)),
           location);
    }
    for (const std::string& file : found) importFile(files.readProject(file), place);
  }
}

void Evaluation::inspectTarget(pugi::xml_node target, const Place& place) {
  forEachDescendant(target, [&](pugi::xml_node element) {
    const bool addsFiles = isNamed(element, "Compile") && (element.attribute("Include") || element.attribute("Remove"));
    const bool outputsFiles = equalsIgnoringCase(element.attribute("ItemName").value(), "Compile");
    if (!addsFiles && !outputsFiles && !isNamed(element, "DefineConstants")) return;
    properties.moveTo(*place.file, element);
    report(properties.doubtHere(fmt::format("the target {}", target.attribute("Name").value())),
           addsFiles || outputsFiles ? "the Compile items" : "DefineConstants");
  });
}

void Evaluation::importFile(const XmlFile& file, const Place& place) {
  if (!imported_.insert(file.source != nullptr ? files.tree.identityOf(file.path) : file.path).second) return;
  const std::string local = toLower(file.root().attribute("TreatAsLocalProperty").value());
  for (const std::string_view name : split(local, ";")) global_.erase(std::string(name));
  Place inner = place;
  inner.file = &file;
  inner.isInPackage = place.isInPackage || stemOf(file.path).ends_with(".nuget.g");
  if (file.source != nullptr) importedFiles.push_back({&file, inner.isInPackage});
  visitChildren(file.root(), inner);
}

void Evaluation::importMsBuildFile(std::string_view name, const Place& place) {
  if (name == "microsoft.common.props") importFile(files.builtIn("Common.props", sdk::kCommonProps), place);
  if (name.ends_with(".csharp.targets")) importFile(files.builtIn("Common.targets", sdk::kCommonTargets), place);
}

void Evaluation::importSdkProps(std::string_view names, SourceLocation location, const Place& place) {
  isSdkStyle = true;
  properties.set("UsingMicrosoftNETSdk", {"true"});
  properties.set("MSBuildRuntimeType", {"Core"});
  for (const std::string_view versioned : split(names, ";")) {
    const std::string name = toLower(versioned.substr(0, versioned.find('/')));
    if (name == "microsoft.build.notargets" || name == "microsoft.build.traversal") {
      properties.set("EnableDefaultCompileItems", {"false"});
    } else if (name.starts_with("microsoft.net.sdk")) {
      properties.set("UsingMicrosoftNETSdk" + name.substr(std::min(name.size(), sizeof "microsoft.net.sdk")), {"true"});
    } else {
      warn(
          fmt::format("the SDK {} is read as Microsoft.NET.Sdk, without the symbols and files that it adds", versioned),
          location, "set its symbols with -D, or name the built assembly instead");
    }
  }
  importMsBuildFile("microsoft.common.props", place);
  importFile(files.builtIn("Sdk.props", sdk::kProps), place);
}

void Evaluation::importSdkTargets(const Place& place) {
  const Value name = properties.get("TargetFramework");
  if (const std::optional<TargetFramework> framework = parseFramework(name.text)) {
    const std::string version = framework->versionText();
    properties.set("TargetFrameworkIdentifier", {std::string(framework->identifier()), name.doubt});
    properties.set("TargetFrameworkVersion", {'v' + version, name.doubt});
    properties.set("_TargetFrameworkVersionWithoutV", {version, name.doubt});
    properties.set("TargetFrameworkMoniker",
                   {fmt::format("{},Version=v{}", framework->identifier(), version), name.doubt});
    properties.set("TargetPlatformIdentifier", {framework->system, name.doubt});
    properties.set("MaxSupportedLangVersion", {framework->languageVersion(), name.doubt});
  }
  importFile(files.builtIn("Sdk.targets", sdk::kTargets), place);
  importMsBuildFile("microsoft.csharp.targets", place);
  importFile(files.builtIn("Sdk.last.targets", sdk::kLastTargets), place);
}

}  // namespace clrlayout::project
