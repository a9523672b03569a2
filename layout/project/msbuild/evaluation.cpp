#include "layout/project/msbuild/evaluation.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "layout/project/msbuild/functions/string_functions.h"
#include "layout/project/msbuild/path_pattern.h"
#include "layout/support/limits.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {

Evaluation::Evaluation(ProjectFiles& projectFiles, const XmlFile& projectFile, const EvaluationSettings& settings)
    : files(projectFiles),
      project(projectFile),
      properties(files.tree, project.path, settings.system),
      inherited(settings.inherited),
      isInSolution(settings.isInSolution) {
  properties.set("MSBuildRuntimeType", {"Full"});
  for (const auto& [name, value] : settings.properties) {
    properties.set(name, {value});
    global_.insert(name);
  }

  std::vector<std::pair<std::string, pugi::xml_node>> sdks;
  for (const std::string_view sdk : split(project.root().attribute("Sdk").value(), ";")) {
    sdks.emplace_back(sdk, project.root());
  }
  for (const pugi::xml_node sdk : project.root().children("Sdk")) {
    sdks.emplace_back(fmt::format("{}/{}", sdk.attribute("Name").value(), sdk.attribute("Version").value()), sdk);
  }
  const Context top{.file = &project};
  const auto importFromEach = [&](std::string_view file) {
    for (const auto& [sdk, element] : sdks) {
      properties.setCurrentElement(project, element);
      importFromSdk(sdk, file, top);
    }
  };
  importFromEach("Sdk.props");
  importFile(project, top);
  importFromEach("Sdk.targets");
  allowForTargets();
}

void addResponseFileProperties(ProjectFiles& files, std::string_view folder, GlobalProperties& properties) {
  const std::optional<std::string> path = files.tree.findAbove(folder, "Directory.Build.rsp");
  if (!path) return;
  const std::array own{std::string("%MSBuildThisFileDirectory%"), childPath(parentOf(*path), "")};
  for (const auto& [name, value] : readMsBuildResponse(files.read(*path).text)) {
    properties.try_emplace(name, callOnString(value, "replace", own).value_or(value));
  }
}

std::string describe(const UnevaluatedExpression& cause) {
  return cause.location.file != nullptr ? fmt::format("{} ({})", cause.what, toString(cause.location)) : cause.what;
}

std::string remedyFor(const UnevaluatedExpression& cause) {
  return cause.remedy.empty() ? "run dotnet build" : cause.remedy + ", or run dotnet build";
}

std::string Evaluation::getAndReport(std::string_view name) {
  const PropertyValue value = properties.get(name);
  report(value.unevaluated, name);
  std::string text = unescape(trim(value.text));
  std::ranges::replace(text, kUnknownPiece, '?');
  return text;
}

void Evaluation::report(const Unevaluated& unevaluated, std::string_view affected) {
  if (!unevaluated) return;
  const SourceLocation location = unevaluated->location;
  omissions.push_back({.code = Code::ProjectNotEvaluated,
                       .severity = Severity::Warning,
                       .message = fmt::format("cannot evaluate {}, which affects {}", unevaluated->what, affected),
                       .location = location.file != nullptr ? location : SourceLocation{project.source},
                       .fix = {remedyFor(*unevaluated)}});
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
  // MSBuild takes paths in the conditions of these three from the file that they are in, and all others from the
  // project.
  const bool isLocal =
      isNamed(element, "Import") || isNamed(element, "ImportGroup") || isNamed(element, "PropertyGroup");
  return properties.evaluateCondition(element.attribute("Condition").value(),
                                      isLocal ? parentOf(file.path) : properties.projectFolder());
}

void Evaluation::visitChildren(pugi::xml_node parent, const Context& context) {
  if (context.depth > limits::kSyntaxDepth) {
    properties.failHere(
        fmt::format("imports and choices are nested over the limit of {} levels", limits::kSyntaxDepth));
  }
  for (const pugi::xml_node element : parent.children()) visit(element, context);
}

void Evaluation::visit(pugi::xml_node element, const Context& context) {
  if (const bool isItem = isNamed(element, "ItemGroup"); isItem || isNamed(element, "ItemDefinitionGroup")) {
    for (const pugi::xml_node item : element.children()) {
      (isItem ? itemElements : itemDefinitions).push_back({context.file, item, context.condition});
    }
    return;
  }
  if (isNamed(element, "Target")) {
    targets_.push_back({element, context});
    return;
  }
  Context inner = context;
  inner.condition = context.condition & evaluateCondition(*context.file, element);
  ++inner.depth;
  if (inner.condition.isKnownFalse()) return;
  if (isNamed(element, "PropertyGroup")) {
    for (const pugi::xml_node property : element.children()) visitProperty(property, inner);
  } else if (context.file->source == nullptr && isNamed(element, "Defaults")) {
    for (const pugi::xml_node property : element.children()) visitDefault(property, inner);
  } else if (isNamed(element, "Choose")) {
    visitChoice(element, inner);
  } else if (isNamed(element, "ImportGroup")) {
    visitChildren(element, inner);
  } else if (isNamed(element, "Import")) {
    visitImport(element, inner);
  }
}

void Evaluation::visitProperty(pugi::xml_node element, const Context& context) {
  const std::string name = toLower(element.name());
  if (name.empty() || isGlobal(name)) return;
  const ConditionResult result = context.condition & evaluateCondition(*context.file, element);
  if (result.isKnownFalse()) return;
  // MSBuild keeps the white space around a value.
  std::string text;
  for (const pugi::xml_node child : element.children()) text += child.value();
  PropertyValue value = properties.expand(text);
  if (result.unevaluated) {
    const PropertyValue old = properties.read(name);
    value = result.holds ? eitherOf(value, old, result.unevaluated) : eitherOf(old, value, result.unevaluated);
  }
  properties.set(name, std::move(value));
}

void Evaluation::visitDefault(pugi::xml_node element, const Context& context) {
  const PropertyValue old = properties.get(element.name());
  Context inner = context;
  inner.condition = context.condition & ConditionResult{old.text.empty(), old.unevaluated};
  if (!inner.condition.isKnownFalse()) visitProperty(element, inner);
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
    noEarlierBranch = noEarlierBranch & !own;
  }
}

void Evaluation::visitImport(pugi::xml_node element, const Context& context) {
  const PropertyValue paths = properties.expand(element.attribute("Project").value());
  if (const std::string_view sdk = element.attribute("Sdk").value(); !sdk.empty()) {
    importFromSdk(fmt::format("{}/{}", sdk, element.attribute("Version").value()), unescape(paths.text), context);
    return;
  }
  // The paths of Visual Studio's own files hold its version, which is unknown but does not matter. Nor does it matter
  // where exactly a restore writes its files, since a project is also read without those.
  const bool isOwn = context.file->source != nullptr && !context.isInPackage;
  const bool isFromRestore = context.file->source == nullptr && hasWildcard(paths.text);
  if (paths.unevaluated && !paths.text.starts_with(kMsBuildFolder) && !context.isInPackage && !isFromRestore) {
    allowForImport(paths.unevaluated);
  }
  Context inner = context;
  if (!isFromRestore) inner.condition = context.condition & ConditionResult{true, paths.unevaluated};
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
    } else if (isOwn && inner.condition.holds && !inner.condition.unevaluated) {
      allowForImport(properties.unevaluatedHere("the missing import " + files.shown(path), "supply that file"));
      warn(fmt::format("the imported file {} does not exist", files.shown(path)), context.file->locationOf(element));
    }
    for (const std::string& file : found) importFile(files.readProject(file), inner);
    properties.setCurrentElement(*context.file, element);
  }
}

void Evaluation::allowForImport(const Unevaluated& cause) {
  if (!properties.missingImport) properties.missingImport = cause;
  if (isGlobal("defineconstants")) return;
  PropertyValue symbols = properties.get("DefineConstants");
  symbols.addDoubtsOf(unknownValue(cause));
  properties.set("DefineConstants", std::move(symbols));
}

void Evaluation::importFile(const XmlFile& file, const Context& context) {
  if (!imported_.insert(file.source != nullptr ? files.tree.identityOf(file.path) : file.path).second) return;
  const std::string local = toLower(file.root().attribute("TreatAsLocalProperty").value());
  for (const std::string_view name : split(local, ";")) global_.erase(std::string(name));
  Context inner = context;
  inner.file = &file;
  // A stand-in leads back to the user's own files, even if an SDK from a package imports it.
  inner.isInPackage = file.source != nullptr && (context.isInPackage || stemOf(file.path).ends_with(".nuget.g"));
  if (inner.isInPackage) properties.packageFiles.insert(&file);
  if (file.source != nullptr) importedFiles.push_back({&file, inner.isInPackage});
  visitChildren(file.root(), inner);
}

void Evaluation::importStandIn(const std::string& name, std::string_view text, const Context& context) {
  importFile(files.builtIn(name, text), context);
}

}  // namespace clrlayout::project
