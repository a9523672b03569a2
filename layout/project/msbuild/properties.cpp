// Expands properties. An expression starts with a property or a static call, and goes on with any number of calls on
// the string that results. Arguments are expanded first. With TargetFramework set to net8.0:
//
//     V$(TargetFramework.Substring(3).Replace('.', '_'))
//        net8.0          8.0          8_0                    gives V8_0
//
// A property's value was expanded when it was set, so the text that is put in is not searched again. Where a call is
// unknown, the expression is marked as unevaluated.

#include "layout/project/msbuild/properties.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "layout/project/msbuild/functions/string_functions.h"
#include "layout/support/input_error.h"
#include "layout/support/limits.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

/// Properties whose names start like this describe the SDK or Visual Studio that happens to be installed.
constexpr auto kInstallationProperties = std::to_array<std::string_view>(
    {"netcoresdk", "bundlednetcoreapp", "netcoreappmaximumversion", "visualstudioversion", "msbuildversion",
     "msbuildassemblyversion", "msbuildfileversion", "msbuildsemanticversion", "msbuildprogramfiles32",
     "msbuildnodecount", "msbuildstartupdirectory"});

/// Some operating system always sets these variables, and a project is evaluated as if built on each.
constexpr auto kSystemVariables = std::to_array<std::string_view>(
    {"appdata", "computername", "home", "localappdata", "path", "processor_architecture", "programdata", "programfiles",
     "programw6432", "systemdrive", "systemroot", "temp", "tmp", "user", "username", "userprofile", "windir"});

constexpr auto kConfigurationProperties = std::to_array<std::string_view>(
    {"configuration", "configurationname", "optimize", "debugsymbols", "debugtype", "intermediateoutputpath"});

/// Gives a reserved property that describes a file. `part` is what follows "MSBuildProject" or "MSBuildThisFile" in its
/// name.
std::optional<PropertyValue> describeFile(std::string_view path, std::string_view part, std::string_view folder) {
  if (part.empty() || part == "file") return PropertyValue{escape(fileNameOf(path))};
  if (part == "fullpath") return PropertyValue{escape(path)};
  if (part == "directory") return PropertyValue{escape(folder)};
  if (part == "directorynoroot") return PropertyValue{escape(folder.substr(folder.find('/') + 1))};
  if (part == "name") return PropertyValue{escape(stemOf(path))};
  if (part == "extension") return PropertyValue{escape(fileNameOf(path).substr(stemOf(path).size()))};
  return std::nullopt;
}

/// Tells whether a piece that follows `before` and precedes `after` makes whole entries of a list.
bool standsAlone(std::string_view before, std::string_view after) {
  return (trim(before).empty() || trim(before).ends_with(';')) && (trim(after).empty() || trim(after).starts_with(';'));
}

}  // namespace

Properties::Properties(FileTree& tree, const std::string& projectPath, OperatingSystem system)
    : tree_(tree), projectPath_(projectPath), projectFolder_(parentOf(projectPath)), system_(system) {}

std::optional<PropertyValue> Properties::find(const std::string& key) {
  constexpr std::string_view kProject = "msbuildproject";
  constexpr std::string_view kThisFile = "msbuildthisfile";
  if (const auto value = values_.find(key); value != values_.end()) return value->second;
  if (key == "os") return PropertyValue{buildsOn("windows") == "True" ? "Windows_NT" : "Unix"};
  if (!key.starts_with("msbuild")) return std::nullopt;
  if (key == "msbuildtoolsversion") return PropertyValue{"Current"};
  if (key.starts_with(kProject)) return describeFile(projectPath_, key.substr(kProject.size()), projectFolder_);
  if (key.starts_with(kThisFile)) {
    return describeFile(thisFile_, key.substr(kThisFile.size()), childPath(parentOf(thisFile_), ""));
  }
  for (const char* start : {"msbuildextensionspath", "msbuildtoolspath", "msbuildbinpath", "msbuildsdkspath"}) {
    if (key.starts_with(start)) return PropertyValue{std::string(kMsBuildFolder)};
  }
  return std::nullopt;
}

PropertyValue Properties::get(std::string_view name) {
  return find(toLower(name)).value_or(PropertyValue());
}

PropertyValue Properties::read(std::string_view name) {
  const std::string key = toLower(name);
  if (const auto cause = setByTargets.find(key); isInTarget && cause != setByTargets.end()) {
    return unknownValue(cause->second);
  }
  const bool isInStandIn = currentFile_ == nullptr || currentFile_->source == nullptr;
  if (!isInStandIn && contains(kConfigurationProperties, key)) dependsOnConfiguration_ = true;
  if (std::optional<PropertyValue> value = find(key)) return std::move(*value);
  return isInStandIn && key != "defineconstants" ? PropertyValue() : readUnset(name, key);
}

PropertyValue Properties::readUnset(std::string_view name, const std::string& key) {
  const auto unknown = [&](std::string_view kind) {
    return unknownValue(
        unevaluatedHere(fmt::format("{} {}", kind, name), fmt::format("pass --property {}=VALUE", name)));
  };
  if (std::ranges::any_of(kInstallationProperties, [&](std::string_view start) { return key.starts_with(start); })) {
    return unknown("the installed tools' property");
  }
  if (const std::optional<std::string_view> value = findSdkProperty(key, sdkStage)) {
    return value->empty() ? unknown("the SDK's property") : PropertyValue{std::string(*value)};
  }
  // Each report names its configuration and targets, so a variable cannot change those unnoticed.
  if (key == "configuration" || key == "platform") return {};
  std::string variable;
  for (const std::string& spelling : {std::string(name), toUpper(name), key}) {
    if (variable.empty()) variable = tree_.files().variable(spelling);
  }
  if (packageFiles.contains(currentFile_)) return {escape(variable)};
  if (!variable.empty() || contains(kSystemVariables, key)) return unknown("the environment variable");
  if (key == "nugetpackageroot" || key == "nugetpackagefolders") return unknown("NuGet's property");
  return {.unevaluated = missingImport, .unknownEntries = missingImport};
}

bool Properties::isDetermined(std::string_view name) const {
  for (const char* start : {"msbuild", "targetframework", "targetplatform", "defineconstants"}) {
    if (name.starts_with(start)) return true;
  }
  const auto value = values_.find(std::string(name));
  return name == "os" || (value != values_.end() && !value->second.text.empty());
}

bool Properties::isTrue(std::string_view name) {
  return equalsIgnoringCase(get(name).text, "true");
}

void Properties::set(std::string_view name, PropertyValue value) {
  values_[toLower(name)] = std::move(value);
}

void Properties::setCurrentElement(const XmlFile& file, pugi::xml_node element) {
  thisFile_ = file.path;
  currentFile_ = &file;
  location_ = file.locationOf(element);
}

Unevaluated Properties::unevaluatedHere(std::string what, std::string remedy) const {
  return std::make_shared<const UnevaluatedExpression>(
      UnevaluatedExpression{std::move(what), location_, std::move(remedy)});
}

void Properties::failHere(const std::string& message) const {
  throw InputError(message, location_);
}

void Properties::countExpansion(std::size_t bytes) {
  expandedBytes_ += bytes;
  if (expandedBytes_ <= limits::kProjectExpansionBytes) return;
  failHere(fmt::format("the project's properties and items are over the limit of {} MiB",
                       limits::kProjectExpansionBytes >> 20));
}

bool Properties::exists(std::string_view folder, std::string_view path) {
  if (trim(path).empty()) return false;
  const std::string resolved = resolvePath(folder, trim(path));
  if (resolved.starts_with(kMsBuildFolder)) return true;
  const std::optional<std::string> found = tree_.locate(resolved);
  return found && (*found == resolved || buildsOn("linux") == "False");
}

PropertyValue Properties::expand(std::string_view text, int depth) {
  if (depth > limits::kSyntaxDepth) {
    failHere(fmt::format("properties are nested over the limit of {} levels", limits::kSyntaxDepth));
  }
  PropertyValue result;
  // These are the stretches of the result that are uncertain and are joined to other text, as in "V$(Unknown)".
  std::vector<std::tuple<std::size_t, std::size_t, Unevaluated>> joined;
  for (std::size_t start = text.find("$("); start != std::string_view::npos; start = text.find("$(")) {
    const std::size_t end = skipGroup(text, start + 1);
    if (end == std::string_view::npos) break;
    const PropertyValue value = evaluate(trim(text.substr(start + 2, end - start - 3)), depth);
    countExpansion(value.text.size());
    for (const auto& [entry, cause] : value.doubtfulEntries) countExpansion(entry.size());
    result.text.append(text.substr(0, start));
    text.remove_prefix(end);
    if (value.unevaluated && !standsAlone(result.text, text)) {
      joined.emplace_back(result.text.size(), result.text.size() + value.text.size(), value.unevaluated);
      if (!result.unevaluated) result.unevaluated = value.unevaluated;
    } else {
      result.addDoubtsOf(value);
    }
    result.text += value.text;
  }
  result.text += text;
  for (const auto& [start, end, cause] : joined) {
    const std::size_t first = std::string_view(result.text).substr(0, start).rfind(';') + 1;
    PropertyValue entries{result.text.substr(first, result.text.find(';', end) - first)};
    countExpansion(entries.text.size());
    entries.distrust(cause);
    result.addDoubtsOf(entries);
  }
  return result;
}

/// Evaluates what stands between `$(` and `)`: a property or `[Type]::Member`, and then any number of `.Member` and
/// `[index]`.
PropertyValue Properties::evaluate(std::string_view expression, int depth) {
  const bool isStatic = expression.starts_with('[');
  std::size_t position = isStatic ? 0 : std::min(expression.find_first_of(".:[("), expression.size());
  PropertyValue start = isStatic ? PropertyValue{} : read(trim(expression.substr(0, position)));
  if (position == expression.size()) return start;

  Unevaluated unevaluated = start.unevaluated;
  std::optional<Operand> operand = Operand(unescape(start.text));
  for (std::string_view rest = expression.substr(position); operand && !rest.empty(); rest = trim(rest)) {
    const bool isFirstCall = isStatic && rest.size() == expression.size();
    const Call call = takeCall(rest, isFirstCall);
    std::vector<std::string> arguments;
    for (const std::string_view written : call.arguments) {
      const PropertyValue argument = expand(written, depth + 1);
      arguments.push_back(unescape(argument.text));
      if (!unevaluated) unevaluated = argument.unevaluated;
    }
    if (!isFirstCall) {
      operand = callOnOperand(*operand, call.name, arguments);
    } else if (call.name.starts_with(kRegexType)) {
      operand = callRegex(std::string_view(call.name).substr(kRegexType.size()), arguments);
    } else if (call.name == "[msbuild]::unescape" && arguments.size() == 1) {
      operand = Operand(Operand::Kind::Unescaped, arguments);
    } else {
      operand = callStatic(call.name, arguments);
    }
    if (operand) countExpansion(operand->escaped().size());
  }
  if (!operand) return unknownValue(unevaluated ? unevaluated : unevaluatedHere(fmt::format("$({})", expression)));
  PropertyValue result{operand->escaped()};
  if (unevaluated) result.distrust(unevaluated);
  return result;
}

}  // namespace clrlayout::project
