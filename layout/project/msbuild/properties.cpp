// Expands properties. An expression starts with a property or a static call, and goes on with any number of calls on
// the string that results. Arguments are expanded first. With TargetFramework set to net8.0:
//
//     V$(TargetFramework.Substring(3).Replace('.', '_'))
//        net8.0          8.0          8_0                    gives V8_0
//
// A property's value was expanded when it was set, so the text that is put in is not searched again. Where a call is
// unknown, the expression gives empty text and is marked as unevaluated.

#include "layout/project/msbuild/properties.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "layout/diagnostics/diagnostic.h"
#include "layout/support/limits.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

/// Properties whose names start like this describe the SDK or Visual Studio that happens to be installed.
constexpr std::array<std::string_view, 6> kInstallationProperties{
    "netcoresdk",          "bundlednetcoreapp", "netcoreappmaximumversion",
    "visualstudioversion", "msbuildversion",    "msbuildassemblyversion"};

bool isQuote(char c) {
  return c == '\'' || c == '"' || c == '`';
}

/// Splits a list such as "(a, 'b')" into its arguments, without their quotes.
std::vector<std::string_view> splitArguments(std::string_view list) {
  std::vector<std::string_view> arguments;
  if (trim(list.substr(1)) == ")") return arguments;
  for (std::size_t start = 1, i = 1; i < list.size();) {
    if (list[i] != ',' && list[i] != ')') {
      i = list[i] == '(' || isQuote(list[i]) ? skipGroup(list, i) : i + 1;
      continue;
    }
    const std::string_view argument = trim(list.substr(start, i - start));
    arguments.push_back(argument.size() > 1 && isQuote(argument[0]) ? argument.substr(1, argument.size() - 2)
                                                                    : argument);
    start = ++i;
  }
  return arguments;
}

/// Gives a reserved property that describes a file. `part` is what follows "MSBuildProject" or "MSBuildThisFile" in its
/// name.
std::optional<std::string> describeFile(std::string_view path, std::string_view part) {
  if (part.empty() || part == "file") return std::string(fileNameOf(path));
  if (part == "fullpath") return std::string(path);
  if (part == "directory") return std::string(parentOf(path));
  if (part == "name") return std::string(stemOf(path));
  if (part == "extension") return std::string(fileNameOf(path).substr(stemOf(path).size()));
  return std::nullopt;
}

}  // namespace

ConditionResult operator&(const ConditionResult& a, const ConditionResult& b) {
  if (a.isKnownFalse() || b.isKnownFalse()) return {.holds = false};
  return {a.holds && b.holds, a.unevaluated ? a.unevaluated : b.unevaluated};
}

std::string unescape(std::string_view text) {
  if (text.find('%') == kNowhere) return std::string(text);
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char code = 0;
    const char* digits = text.data() + i + 1;
    const bool isEscape =
        text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
    plain += isEscape ? static_cast<char>(code) : text[i];
    if (isEscape) i += 2;
  }
  return plain;
}

std::size_t skipGroup(std::string_view text, std::size_t open) {
  // This is a stack of the characters that close the open groups. Within quotes, only `$(` and `@(` open another.
  std::string closers(1, text[open] == '(' ? ')' : text[open]);
  for (std::size_t i = open + 1; i < text.size(); ++i) {
    const bool isQuoted = closers.back() != ')';
    if (text[i] == closers.back()) {
      closers.pop_back();
      if (closers.empty()) return i + 1;
    } else if (text[i] == '(' && (!isQuoted || text[i - 1] == '$' || text[i - 1] == '@')) {
      closers += ')';
    } else if (!isQuoted && isQuote(text[i])) {
      closers += text[i];
    }
  }
  return kNowhere;
}

Properties::Properties(FileTree& tree, const std::string& projectPath, OperatingSystem system)
    : tree_(tree), projectPath_(projectPath), projectFolder_(parentOf(projectPath)), system_(system) {}

PropertyValue Properties::get(std::string_view name) {
  constexpr std::string_view kProject = "msbuildproject";
  constexpr std::string_view kThisFile = "msbuildthisfile";
  const std::string key = toLower(name);
  if (const auto value = values_.find(key); value != values_.end()) return value->second;
  if (key == "os") return {buildsOn("windows") == "True" ? "Windows_NT" : "Unix"};
  if (std::ranges::any_of(kInstallationProperties, [&](std::string_view start) { return key.starts_with(start); })) {
    return {.unevaluated = unevaluatedHere(fmt::format("$({})", name))};
  }
  if (!key.starts_with("msbuild")) return {};
  if (key == "msbuildthisfiledirectory") return {childPath(parentOf(thisFile_), "")};
  if (key.starts_with(kProject)) return {describeFile(projectPath_, key.substr(kProject.size())).value_or("")};
  if (key.starts_with(kThisFile)) return {describeFile(thisFile_, key.substr(kThisFile.size())).value_or("")};
  for (const char* start : {"msbuildextensionspath", "msbuildtoolspath", "msbuildbinpath", "msbuildsdkspath"}) {
    if (key.starts_with(start)) return {std::string(kMsBuildFolder)};
  }
  return {};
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
  location_ = file.locationOf(element);
}

Unevaluated Properties::unevaluatedHere(std::string what) const {
  return std::make_shared<const UnevaluatedExpression>(UnevaluatedExpression{std::move(what), location_});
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
  return resolved.starts_with(kMsBuildFolder) || tree_.locate(resolved).has_value();
}

PropertyValue Properties::expand(std::string_view text, int depth) {
  if (depth > limits::kSyntaxDepth) {
    failHere(fmt::format("properties are nested over the limit of {} levels", limits::kSyntaxDepth));
  }
  PropertyValue result;
  for (std::size_t start = text.find("$("); start != kNowhere; start = text.find("$(")) {
    const std::size_t end = skipGroup(text, start + 1);
    if (end == kNowhere) break;
    const PropertyValue value = evaluate(trim(text.substr(start + 2, end - start - 3)), depth);
    countExpansion(value.text.size());
    result.text.append(text.substr(0, start)).append(value.text);
    if (!result.unevaluated) result.unevaluated = value.unevaluated;
    text.remove_prefix(end);
  }
  result.text += text;
  return result;
}

/// Evaluates what stands between `$(` and `)`: a property or `[Type]::Member`, and then any number of `.Member`.
PropertyValue Properties::evaluate(std::string_view expression, int depth) {
  const auto unknown = [&] { return PropertyValue{.unevaluated = unevaluatedHere(fmt::format("$({})", expression))}; };
  const bool isStatic = expression.starts_with('[');
  std::size_t position = isStatic ? 0 : std::min(expression.find_first_of(".:[("), expression.size());
  PropertyValue value = isStatic ? PropertyValue{} : get(trim(expression.substr(0, position)));

  while (position < expression.size()) {
    const bool isFirstCall = isStatic && position == 0;
    if (!isFirstCall && expression[position++] != '.') return unknown();
    const std::size_t nameEnd = expression.find_first_of(".(", isFirstCall ? expression.find("::") : position);
    const std::string name = toLower(trim(expression.substr(position, nameEnd - position)));
    position = nameEnd;

    std::vector<std::string> arguments;
    if (nameEnd != kNowhere && expression[nameEnd] == '(') {
      position = skipGroup(expression, nameEnd);
      for (const std::string_view written : splitArguments(expression.substr(nameEnd, position - nameEnd))) {
        const PropertyValue argument = expand(written, depth + 1);
        arguments.push_back(unescape(argument.text));
        if (!value.unevaluated) value.unevaluated = argument.unevaluated;
      }
    }
    auto result = isFirstCall ? callStatic(name, arguments) : callOnString(unescape(value.text), name, arguments);
    if (!result) return unknown();
    countExpansion(result->size());
    value.text = std::move(*result);
  }
  return value;
}

}  // namespace clrlayout::project
