// The property functions that projects commonly use to choose files, symbols and frameworks. Their names arrive in
// lower case, and their arguments unescaped. Any other function gives no result, which marks its expression as
// unevaluated.

#include <algorithm>

#include "layout/project/msbuild/properties.h"
#include "layout/project/sdk/target_framework.h"
#include "layout/support/limits.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

using Arguments = std::span<const std::string>;
using Result = std::optional<std::string>;

std::string truthText(bool value) {
  return value ? "True" : "False";
}

/// Calls StartsWith, Contains or their like. A second argument is a StringComparison.
Result searchString(std::string text, std::string_view name, Arguments arguments) {
  if (arguments.empty() || arguments.size() > 2) return std::nullopt;
  std::string part = arguments[0];
  if (arguments.size() == 2) {
    if (arguments[1].ends_with("IgnoreCase")) {
      text = toLower(text);
      part = toLower(part);
    } else if (!arguments[1].ends_with("Ordinal") && !arguments[1].ends_with("Culture")) {
      return std::nullopt;
    }
  }
  if (name == "startswith") return truthText(text.starts_with(part));
  if (name == "endswith") return truthText(text.ends_with(part));
  if (name == "equals") return truthText(text == part);
  if (name == "contains") return truthText(text.find(part) != std::string::npos);
  if (name == "indexof") return std::to_string(static_cast<std::ptrdiff_t>(text.find(part)));
  if (name == "lastindexof") return std::to_string(static_cast<std::ptrdiff_t>(text.rfind(part)));
  return std::nullopt;
}

Result replaceInString(std::string_view text, const std::string& from, const std::string& to) {
  if (from.empty()) return std::nullopt;
  std::string result;
  for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
    // The caller refuses a result of this size.
    if (result.size() > limits::kProjectExpansionBytes) break;
  }
  return result.append(text);
}

Result substringOf(const std::string& text, Arguments arguments) {
  std::array<std::size_t, 2> range{0, std::string::npos};
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::optional<Version> number = parseVersion(arguments[i]);
    if (!number || i >= range.size()) return std::nullopt;
    range.at(i) = static_cast<std::size_t>(number->front());
  }
  return range[0] <= text.size() ? Result(text.substr(range[0], range[1])) : std::nullopt;
}

std::string trimString(std::string text, std::string_view name, Arguments arguments) {
  std::string characters = arguments.empty() ? " \t\r\n" : "";
  for (const std::string& argument : arguments) characters += argument;
  if (name != "trimstart") text.erase(text.find_last_not_of(characters) + 1);
  if (name != "trimend") text.erase(0, text.find_first_not_of(characters));
  return text;
}

Result compareVersions(std::string_view relation, Arguments arguments) {
  if (arguments.size() != 2) return std::nullopt;
  const std::optional<Version> a = parseVersion(arguments[0]);
  const std::optional<Version> b = parseVersion(arguments[1]);
  if (!a || !b) return std::nullopt;
  if (relation == "equals") return truthText(*a == *b);
  if (relation == "notequals") return truthText(*a != *b);
  if (relation == "greaterthan") return truthText(*a > *b);
  if (relation == "greaterthanorequals") return truthText(*a >= *b);
  if (relation == "lessthan") return truthText(*a < *b);
  if (relation == "lessthanorequals") return truthText(*a <= *b);
  return std::nullopt;
}

Result callOnFramework(std::string_view name, Arguments arguments) {
  // Until a framework is chosen its name is empty, which is compatible with nothing.
  const std::optional<TargetFramework> framework = parseFramework(arguments[0]);
  if (!framework && !arguments[0].empty()) return std::nullopt;
  if (name == "[msbuild]::istargetframeworkcompatible" && arguments.size() == 2) {
    const std::optional<TargetFramework> library = parseFramework(arguments[1]);
    return library ? Result(truthText(framework && framework->canUse(*library))) : std::nullopt;
  }
  if (arguments.size() != 1) return std::nullopt;
  if (name == "[msbuild]::gettargetframeworkidentifier") return std::string(framework ? framework->identifier() : "");
  if (name == "[msbuild]::gettargetframeworkversion") return framework ? framework->versionText() : "0.0";
  if (name == "[msbuild]::gettargetplatformidentifier") return framework ? framework->system : "";
  return std::nullopt;
}

/// Works as Path.Combine does: a rooted part discards those before it.
std::string combinePaths(Arguments parts) {
  std::string path;
  for (std::string part : parts) {
    std::ranges::replace(part, '\\', '/');
    path = isRooted(part) ? part : childPath(path, part);
  }
  return path;
}

}  // namespace

Result callOnString(const std::string& text, std::string_view name, Arguments arguments) {
  if (name == "length") return std::to_string(text.size());
  if (name == "tostring") return text;
  if (name == "tolower" || name == "tolowerinvariant") return toLower(text);
  if (name == "toupper" || name == "toupperinvariant") return toUpper(text);
  if (name == "trim" || name == "trimstart" || name == "trimend") return trimString(text, name, arguments);
  if (name == "replace" && arguments.size() == 2) return replaceInString(text, arguments[0], arguments[1]);
  if (name == "substring") return substringOf(text, arguments);
  return searchString(text, name, arguments);
}

std::string Properties::buildsOn(std::string_view system) {
  dependsOnSystem_ = true;
  const std::string name = toLower(system);
  if (system_ == OperatingSystem::Windows) return truthText(name == "windows");
  if (system_ == OperatingSystem::Linux) return truthText(name == "linux" || name == "unix");
  return truthText(name == "osx" || name == "macos" || name == "unix");
}

Result Properties::callOnPaths(std::string_view name, Arguments arguments) {
  std::string path = combinePaths(arguments);
  const auto full = [&] { return resolvePath(projectFolder_, path) + (path.ends_with('/') ? "/" : ""); };
  if (name == "[system.io.path]::combine") return path;
  if (name == "[system.io.path]::getfullpath" || name == "[msbuild]::normalizepath") return full();
  if (name == "[msbuild]::normalizedirectory") return childPath(full(), "");
  if (name == "[msbuild]::ensuretrailingslash") return childPath(path, "");
  if (name == "[system.io.path]::getdirectoryname") return std::string(parentOf(path));
  if (name == "[system.io.path]::getfilename") return std::string(fileNameOf(path));
  if (name == "[system.io.path]::getfilenamewithoutextension") return std::string(stemOf(path));
  if (name == "[system.io.path]::ispathrooted") return truthText(isRooted(path));
  if (name == "[system.io.file]::exists") return truthText(tree_.isFile(full()));
  if (name == "[system.io.directory]::exists") return truthText(!path.empty() && tree_.isFolder(full()));
  if (name == "[msbuild]::getpathoffileabove") {
    const std::string_view start = arguments.size() > 1 ? arguments[1] : parentOf(thisFile_);
    return tree_.findAbove(resolvePath(projectFolder_, start), arguments[0]).value_or("");
  }
  if (name == "[msbuild]::getdirectorynameoffileabove" && arguments.size() == 2) {
    const auto found = tree_.findAbove(resolvePath(projectFolder_, arguments[0]), arguments[1]);
    return found ? resolvePath("", found->substr(0, found->size() - std::min(arguments[1].size(), found->size()))) : "";
  }
  return std::nullopt;
}

Result Properties::callStatic(std::string_view name, Arguments arguments) {
  const auto after = [&](std::string_view prefix) {
    return name.starts_with(prefix) ? name.substr(prefix.size()) : "";
  };
  if (const auto system = after("[system.runtime.interopservices.osplatform]::"); !system.empty()) {
    return std::string(system);
  }
  if (const auto system = after("[system.operatingsystem]::is"); !system.empty() && arguments.empty()) {
    return buildsOn(system);
  }
  if (name == "[msbuild]::isosunixlike") return buildsOn("unix");
  if (name == "[system.io.path]::directoryseparatorchar") return "/";
  if (arguments.empty()) return std::nullopt;

  const std::string& first = arguments[0];
  if (name.ends_with("]::isosplatform")) return buildsOn(first);
  if (name == "[msbuild]::valueordefault") return first.empty() ? arguments.back() : first;
  if (name == "[msbuild]::unescape" || name == "[system.string]::copy" || name == "[system.string]::new") return first;
  if (name == "[system.string]::isnullorempty") return truthText(first.empty());
  if (name == "[system.string]::isnullorwhitespace") return truthText(trim(first).empty());
  if (const auto relation = after("[msbuild]::version"); !relation.empty()) return compareVersions(relation, arguments);
  if (Result result = callOnFramework(name, arguments)) return result;
  return callOnPaths(name, arguments);
}

}  // namespace clrlayout::project
