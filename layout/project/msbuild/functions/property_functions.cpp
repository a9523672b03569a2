// The static property functions that projects commonly use to choose files, symbols and frameworks. Their names arrive
// in lower case, and their arguments unescaped. Any other function gives no result, which marks its expression as
// unevaluated.

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "layout/project/msbuild/functions/string_functions.h"
#include "layout/project/msbuild/properties.h"
#include "layout/project/sdk/target_framework.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

using Arguments = std::span<const std::string>;
using Result = std::optional<std::string>;

/// Calculates with whole numbers that are small enough for every overload to agree.
Result calculate(std::string_view name, Arguments arguments) {
  if (arguments.size() != 2) return std::nullopt;
  std::array<std::int64_t, 2> operands{};
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const std::string_view text = trim(arguments[i]);
    std::int32_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    operands.at(i) = number;
  }
  const auto [a, b] = operands;
  if (name == "add") return std::to_string(a + b);
  if (name == "subtract") return std::to_string(a - b);
  if (name == "multiply") return std::to_string(a * b);
  if (name == "divide" && b != 0 && a % b == 0) return std::to_string(a / b);
  if (name == "modulo" && b != 0) return std::to_string(a % b);
  if (name == "bitwiseand") return std::to_string(a & b);
  if (name == "bitwiseor") return std::to_string(a | b);
  return std::nullopt;
}

/// Spells a version without its final zeros, but with at least as many parts as the second argument says, or two.
Result spellVersion(const Version& version, Arguments arguments) {
  const std::optional<std::int64_t> least = arguments.size() > 1 ? parseCount(arguments[1]) : 2;
  if (!least) return std::nullopt;
  std::size_t count = version.size();
  while (count > 1 && static_cast<std::int64_t>(count) > *least && version.at(count - 1) == 0) --count;
  return fmt::to_string(fmt::join(std::span(version).first(count), "."));
}

Result callOnStringType(std::string_view name, Arguments arguments) {
  const std::string& first = arguments[0];
  if ((name == "copy" || name == "new") && arguments.size() == 1) return first;
  if (name == "isnullorempty") return truthText(first.empty());
  if (name == "isnullorwhitespace") return truthText(trim(first).empty());
  if (name == "concat") return fmt::to_string(fmt::join(arguments, ""));
  if (name == "equals") return callOnString(first, name, arguments.subspan(1));
  return std::nullopt;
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
  if (name == "[msbuild]::gettargetframeworkversion") {
    return spellVersion(framework ? framework->version : Version{}, arguments);
  }
  if (name == "[msbuild]::gettargetplatformversion") {
    // A system without a version gets its default only later, from the SDK.
    const bool isStated = framework && arguments[0].find_last_of("0123456789") == arguments[0].size() - 1;
    return spellVersion(isStated ? framework->systemVersion : Version{}, arguments);
  }
  if (arguments.size() != 1) return std::nullopt;
  if (name == "[msbuild]::gettargetframeworkidentifier")
    return std::string(framework ? framework->identifier() : "Unsupported");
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
  if (name == "[system.io.path]::getextension") return std::string(fileNameOf(path).substr(stemOf(path).size()));
  if (name == "[system.io.path]::ispathrooted") return truthText(isRooted(path));
  if (name == "[system.io.file]::exists") return truthText(tree_.isFile(full()));
  if (name == "[system.io.directory]::exists") return truthText(!path.empty() && tree_.isFolder(full()));
  if (name == "[system.io.file]::readalltext" && tree_.files().isFile(full()) && isRooted(path)) {
    return tree_.files().readText(full()).text;
  }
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
  if (const auto system = after("[system.runtime.interopservices.osplatform]::");
      !system.empty() && arguments.empty()) {
    return std::string(system);
  }
  if (const auto system = after("[system.operatingsystem]::is"); !system.empty() && arguments.empty()) {
    return buildsOn(system);
  }
  if (name == "[msbuild]::isosunixlike") return buildsOn("unix");
  if (name == "[system.io.path]::directoryseparatorchar") return "/";
  if (name == "[msbuild]::isosbsdlike" || name == "[msbuild]::isrunningfromvisualstudio") return truthText(false);
  if (name == "[system.string]::empty") return "";
  if (name == "[system.environment]::newline") return "\n";
  if (arguments.empty()) return std::nullopt;

  const std::string& first = arguments[0];
  if (name.ends_with("]::isosplatform")) return buildsOn(first);
  if (name == "[msbuild]::valueordefault") return first.empty() ? arguments.back() : first;
  if (name == "[msbuild]::escape") return first;
  if (name == "[system.runtime.interopservices.osplatform]::create") return first;
  if ((name == "[system.version]::parse" || name == "[system.version]::new") && arguments.size() == 1) return first;
  if (const auto member = after("[system.string]::"); !member.empty()) return callOnStringType(member, arguments);
  if (Result result = calculate(after("[msbuild]::"), arguments)) return result;
  if (const auto relation = after("[msbuild]::version"); !relation.empty()) return compareVersions(relation, arguments);
  if (Result result = callOnFramework(name, arguments)) return result;
  return callOnPaths(name, arguments);
}

}  // namespace clrlayout::project
