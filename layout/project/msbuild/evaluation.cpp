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
      provisional_{"configuration", "platform"} {
  properties.set("Configuration", {"Debug"});
  properties.set("Platform", {"AnyCPU"});
  properties.set("MSBuildRuntimeType", {"Full"});
  properties.set("SolutionDir", {childPath(settings.solutionFolder, "")});
  setGlobalProperties(settings);

  std::string sdks = project.root().attribute("Sdk").value();
  for (const pugi::xml_node sdk : project.root().children("Sdk"))
    sdks.append(";").append(sdk.attribute("Name").value());
  const Context top{.file = &project};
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
    provisional_.erase(name);
  }
}

std::string Evaluation::getAndReport(std::string_view name) {
  const PropertyValue value = properties.get(name);
  report(value.unevaluated, name);
  return unescape(trim(value.text));
}

void Evaluation::report(const Unevaluated& unevaluated, std::string_view affected) {
  if (!unevaluated) return;
  warn(fmt::format("cannot evaluate {}, which affects {}", unevaluated->what, affected), unevaluated->location,
       "build the project, and name its assembly instead");
}

void Evaluation::warn(std::string message, SourceLocation location, std::string fix) {
  diagnostics.push_back({.code = Code::ProjectNotEvaluated,
                         .severity = Severity::Warning,
                         .message = std::move(message),
                         .location = location.file != nullptr ? location : SourceLocation{project.source},
                         .fix = {std::move(fix)}});
}

ConditionResult Evaluation::evaluateCondition(const XmlFile& file, pugi::xml_node element) {
  properties.setCurrentElement(file, element);
  const bool isImport = isNamed(element, "Import") || isNamed(element, "ImportGroup");
  // MSBuild takes paths in the condition of an import from the importing file, and all others from the project.
  return properties.evaluateCondition(element.attribute("Condition").value(),
                                      isImport ? parentOf(file.path) : properties.projectFolder());
}

void Evaluation::visitChildren(pugi::xml_node parent, const Context& context) {
  if (context.depth > limits::kSyntaxDepth) {
    properties.failHere(
        fmt::format("imports and choices are nested over the limit of {} levels", limits::kSyntaxDepth));
  }
  for (const pugi::xml_node element : parent.children()) visit(element, context);
}

void Evaluation::visit(pugi::xml_node element, const Context& context) {
  if (isNamed(element, "ItemGroup")) {
    for (const pugi::xml_node item : element.children())
      itemElements.push_back({context.file, item, context.condition});
    return;
  }
  Context inner = context;
  inner.condition = context.condition & evaluateCondition(*context.file, element);
  ++inner.depth;
  if (inner.condition.isKnownFalse()) return;
  if (isNamed(element, "PropertyGroup")) {
    for (const pugi::xml_node property : element.children()) visitProperty(property, inner);
  } else if (isNamed(element, "Choose")) {
    visitChoice(element, inner);
  } else if (isNamed(element, "ImportGroup")) {
    visitChildren(element, inner);
  } else if (isNamed(element, "Import")) {
    visitImport(element, inner);
  } else if (isNamed(element, "Target") && !context.isInPackage) {
    inspectTarget(element, inner);
  }
}

void Evaluation::visitProperty(pugi::xml_node element, const Context& context) {
  const std::string name = toLower(element.name());
  if (name.empty() || isGlobal(name)) return;
  PropertyValue value = properties.get(name);
  // A project writes its own default under the condition that the property is empty, so ours has to give way.
  if (provisional_.erase(name) > 0) properties.set(name, {});
  const ConditionResult result = context.condition & evaluateCondition(*context.file, element);
  if (result.holds) value = properties.expand(textOf(element));
  if (result.unevaluated) value.unevaluated = result.unevaluated;
  properties.set(name, std::move(value));
}

void Evaluation::visitChoice(pugi::xml_node choice, const Context& context) {
  // A branch is taken if its own condition holds and none before it did.
  ConditionResult noEarlierBranch = context.condition;
  for (const pugi::xml_node branch : choice.children()) {
    if (branch.type() != pugi::node_element) continue;
    const ConditionResult own = evaluateCondition(*context.file, branch);
    Context inner = context;
    inner.condition = noEarlierBranch & own;
    if (!inner.condition.isKnownFalse()) visitChildren(branch, inner);
    noEarlierBranch = noEarlierBranch & ConditionResult{!own.holds, own.unevaluated};
  }
}

void Evaluation::visitImport(pugi::xml_node element, const Context& context) {
  const SourceLocation location = context.file->locationOf(element);
  const PropertyValue paths = properties.expand(element.attribute("Project").value());
  if (const std::string_view sdk = element.attribute("Sdk").value(); !sdk.empty()) {
    if (equalsIgnoringCase(paths.text, "Sdk.props")) importSdkProps(sdk, location, context);
    if (equalsIgnoringCase(paths.text, "Sdk.targets")) importSdkTargets(context);
    return;
  }
  // The paths of Visual Studio's own files hold its version, which is unknown but does not matter.
  if (paths.unevaluated && !paths.text.starts_with(kMsBuildFolder)) {
    if (!context.isInPackage) report(paths.unevaluated, "an import");
    return;
  }
  for (const std::string_view written : split(paths.text, ";")) {
    const std::string path = resolvePath(parentOf(context.file->path), unescape(written));
    std::vector<std::string> found;
    if (path.starts_with(kMsBuildFolder)) {
      importMsBuildFile(toLower(fileNameOf(path)), context);
    } else if (hasWildcard(written)) {
      const PathPattern pattern(parentOf(context.file->path), unescape(written));
      if (!pattern.startsAtRoot()) found = pattern.expand(files.tree, {});
    } else if (const auto located = files.locateFile(path)) {
      found.push_back(*located);
    } else if (context.condition.holds && !context.isInPackage) {
      warn(fmt::format("the imported file {} does not exist, so its settings are missing", files.shown(path)),
           location);
    }
    for (const std::string& file : found) importFile(files.readProject(file), context);
  }
}

void Evaluation::inspectTarget(pugi::xml_node target, const Context& context) {
  forEachDescendant(target, [&](pugi::xml_node element) {
    const bool addsFiles = isNamed(element, "Compile") && (element.attribute("Include") || element.attribute("Remove"));
    const bool outputsFiles = equalsIgnoringCase(element.attribute("ItemName").value(), "Compile");
    if (!addsFiles && !outputsFiles && !isNamed(element, "DefineConstants")) return;
    properties.setCurrentElement(*context.file, element);
    report(properties.unevaluatedHere(fmt::format("the target {}", target.attribute("Name").value())),
           addsFiles || outputsFiles ? "the Compile items" : "DefineConstants");
  });
}

void Evaluation::importFile(const XmlFile& file, const Context& context) {
  if (!imported_.insert(file.source != nullptr ? files.tree.identityOf(file.path) : file.path).second) return;
  const std::string local = toLower(file.root().attribute("TreatAsLocalProperty").value());
  for (const std::string_view name : split(local, ";")) global_.erase(std::string(name));
  Context inner = context;
  inner.file = &file;
  inner.isInPackage = context.isInPackage || stemOf(file.path).ends_with(".nuget.g");
  if (file.source != nullptr) importedFiles.push_back({&file, inner.isInPackage});
  visitChildren(file.root(), inner);
}

void Evaluation::importMsBuildFile(std::string_view name, const Context& context) {
  if (name == "microsoft.common.props") importFile(files.builtIn("Common.props", sdk::kCommonProps), context);
  if (name.ends_with(".csharp.targets")) importFile(files.builtIn("Common.targets", sdk::kCommonTargets), context);
}

void Evaluation::importSdkProps(std::string_view names, SourceLocation location, const Context& context) {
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
  importMsBuildFile("microsoft.common.props", context);
  importFile(files.builtIn("Sdk.props", sdk::kProps), context);
}

void Evaluation::importSdkTargets(const Context& context) {
  const PropertyValue name = properties.get("TargetFramework");
  if (const std::optional<TargetFramework> framework = parseFramework(name.text)) {
    const std::string version = framework->versionText();
    properties.set("TargetFrameworkIdentifier", {std::string(framework->identifier()), name.unevaluated});
    properties.set("TargetFrameworkVersion", {'v' + version, name.unevaluated});
    properties.set("_TargetFrameworkVersionWithoutV", {version, name.unevaluated});
    properties.set("TargetFrameworkMoniker",
                   {fmt::format("{},Version=v{}", framework->identifier(), version), name.unevaluated});
    properties.set("TargetPlatformIdentifier", {framework->system, name.unevaluated});
    properties.set("MaxSupportedLangVersion", {framework->languageVersion(), name.unevaluated});
  }
  importFile(files.builtIn("Sdk.targets", sdk::kTargets), context);
  importMsBuildFile("microsoft.csharp.targets", context);
  importFile(files.builtIn("Sdk.last.targets", sdk::kLastTargets), context);
}

}  // namespace clrlayout::project
