#include "layout/config/configuration.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "layout/config/header_settings.h"
#include "layout/config/values.h"
#include "layout/diagnostics/rules.h"
#include "layout/io/file_handle.h"
#include "layout/io/json_document.h"
#include "layout/platform/platform_names.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"
#include "layout/workspace/linking/symbol_choice.h"

namespace clrlayout {
namespace {

constexpr std::array<std::string_view, 4> kLevelNames{"off", "note", "warning", "error"};
constexpr std::array<std::optional<Severity>, 4> kLevels{std::nullopt, Severity::Note, Severity::Warning,
                                                         Severity::Error};

bool flagAt(const io::JsonNode& object, std::string_view key) {
  const std::optional<io::JsonNode> node = object.find(key);
  return node && node->boolean();
}

std::optional<Bytes> bytesAt(const io::JsonNode& object, std::string_view key) {
  const std::optional<io::JsonNode> node = object.find(key);
  return node ? std::optional(node->integer(0)) : std::nullopt;
}

Expectation readExpectation(const io::JsonNode& node) {
  node.allowKeys({"type", "targets", "runtimes", "layout", "size", "maxSize", "offsets", "blittable", "noPadding",
                  "sameOnAllTargets"});
  Expectation expected{.type = {textOf(node.at("type")), node.at("type").location()},
                       .targets = targetsAt(node),
                       .runtimes = parseRuntimeFilter(wordsAt(node, "runtimes", parseRuntimes)),
                       .size = bytesAt(node, "size"),
                       .maxSize = bytesAt(node, "maxSize"),
                       .noPadding = flagAt(node, "noPadding"),
                       .sameOnAllTargets = flagAt(node, "sameOnAllTargets")};
  if (const auto layout = node.find("layout"))
    expected.view = layout->oneOf({"managed", "marshaled"}) == 1 ? LayoutView::Marshaled : LayoutView::Managed;
  if (const auto blittable = node.find("blittable")) expected.blittable = blittable->boolean();
  if (const auto offsets = node.find("offsets")) {
    for (const io::JsonNode& member : offsets->members())
      expected.offsets.emplace_back(member.key(), member.integer(0));
  }
  if (!expected.size && !expected.maxSize && expected.offsets.empty() && !expected.blittable && !expected.noPadding &&
      !expected.sameOnAllTargets) {
    node.fail("it expects nothing; add size, maxSize, offsets, blittable, noPadding or sameOnAllTargets");
  }
  return expected;
}

class ConfigurationReader {
 public:
  ConfigurationReader(const io::FileSystem& files, const std::string& path)
      : files_(files), folder_(parentOf(io::toUtf8(io::toPath(path)))) {
    result_.file = std::make_shared<SourceFile>(files.readText(path));
  }

  Configuration read() {
    const io::JsonDocument document(*result_.file);
    const io::JsonNode root = document.root();
    root.allowKeys({"$schema", "schemaVersion", "inputs", "references", "targets", "runtimes", "symbols", "vectorWidth",
                    "advice", "failOnWarnings", "rules", "ignore", "expect", "baseline", "crosscheck"});
    if (const auto version = root.find("schemaVersion"); version && version->integer() != 1) {
      version->fail("this version of clrlayout reads version 1 only");
    }
    result_.request = {.paths = pathsAt(root, "inputs"),
                       .references = pathsAt(root, "references"),
                       .targets = wordsAt(root, "targets", parseTargets),
                       .runtimes = wordsAt(root, "runtimes", parseRuntimes),
                       .symbols = wordsAt(root, "symbols", [](auto words) { return SymbolChoice(words); }),
                       .vectorWidth = bytesAt(root, "vectorWidth")};
    readRules(root);
    if (const auto expect = root.find("expect")) {
      for (const io::JsonNode& item : expect->items()) result_.expectations.push_back(readExpectation(item));
    }
    if (const auto baseline = root.find("baseline")) readBaselineSettings(*baseline);
    if (const auto crosscheck = root.find("crosscheck"))
      result_.crosscheck = readHeaderSettings(*crosscheck, files_, folder_);
    return std::move(result_);
  }

 private:
  std::vector<std::string> pathsAt(const io::JsonNode& object, std::string_view key) const {
    std::vector<std::string> paths = wordsAt(object, key);
    for (std::string& path : paths) path = pathFrom(folder_, path);
    return paths;
  }

  void readRules(const io::JsonNode& root) {
    result_.advises = flagAt(root, "advice");
    result_.failsOnWarnings = flagAt(root, "failOnWarnings");
    if (const auto rules = root.find("rules")) {
      for (const io::JsonNode& member : rules->members()) {
        const Code code = adjustableRule(member.key(), member.location());
        if (!result_.severities.emplace(code, kLevels.at(member.oneOf(kLevelNames))).second) {
          member.fail(fmt::format("{} and {} are the same rule", ruleOf(code).id, ruleOf(code).name));
        }
      }
    }
    for (const io::JsonNode& item : listAt(root, "ignore")) {
      item.allowKeys({"rule", "type", "targets", "reason"});
      const io::JsonNode rule = item.at("rule");
      result_.exemptions.push_back(
          {adjustableRule(rule.string(), rule.location()), textOf(item.at("type")), targetsAt(item)});
    }
  }

  void readBaselineSettings(const io::JsonNode& node) {
    if (node.isObject()) {
      node.allowKeys({"file", "types"});
      for (const io::JsonNode& item : listAt(node, "types"))
        result_.baselineTypes.push_back({textOf(item), item.location()});
    }
    result_.baseline = pathFrom(folder_, textOf(node.isObject() ? node.at("file") : node));
  }

  const io::FileSystem& files_;
  std::string folder_;
  Configuration result_;
};

/// `folder` is absolute. Gives an empty path if no folder from there up has a configuration.
std::string searchUpward(const io::FileSystem& files, std::string_view folder) {
  for (;; folder = parentOf(folder)) {
    std::string path = childPath(folder, kConfigurationName);
    // A broken link counts, so that it is reported.
    if (files.status(path).kind != io::FileKind::Missing) return path;
    if (parentOf(folder) == folder) return {};
  }
}

}  // namespace

std::optional<Severity> Configuration::severityOf(Code code, Severity usual) const {
  if (const auto set = severities.find(code); set != severities.end()) return set->second;
  return advises || ruleOf(code).level != RuleLevel::Advice ? std::optional(usual) : std::nullopt;
}

void Configuration::applyTo(Request& given) const {
  if (given.paths.empty()) given.paths = request.paths;
  if (given.targets.empty() && !request.targets.empty()) {
    given.targets = request.targets;
    given.targetsOrigin = file->path;
  }
  if (given.runtimes.empty() && !request.runtimes.empty()) {
    given.runtimes = request.runtimes;
    given.runtimesOrigin = file->path;
  }
  given.references.insert(given.references.end(), request.references.begin(), request.references.end());
  given.symbols.insert(given.symbols.end(), request.symbols.begin(), request.symbols.end());
  if (!given.vectorWidth) given.vectorWidth = request.vectorWidth;

  const auto addUnusual = [](auto& all, const auto& named) {
    for (const auto each : named) {
      if (!isUsual(each)) addOnce(all, each);
    }
  };
  addUnusual(given.configuredTargets, parseTargets(request.targets));
  addUnusual(given.configuredRuntimes, parseRuntimes(request.runtimes));
  for (const Expectation& expected : expectations) {
    addUnusual(given.configuredTargets, expected.targets);
    addUnusual(given.configuredRuntimes, expected.runtimes);
  }
}

void overrideSeverity(Configuration& configuration, std::string_view setting) {
  const std::size_t equals = setting.find('=');
  const auto* const level = std::ranges::find(kLevelNames, setting.substr(equals + 1));
  if (equals == std::string_view::npos || level == kLevelNames.end()) {
    throw InputError(fmt::format("--rule takes RULE=off, =note, =warning or =error, not '{}'", setting));
  }
  configuration.severities[adjustableRule(setting.substr(0, equals), {})] =
      kLevels.at(static_cast<std::size_t>(level - kLevelNames.begin()));
}

Configuration readConfiguration(const io::FileSystem& files, const std::string& path) {
  return ConfigurationReader(files, path).read();
}

std::string findConfiguration(const io::FileSystem& files, std::span<const std::string> paths) {
  const std::string here = files.currentFolder();
  std::string found = paths.empty() ? searchUpward(files, here) : "";
  std::string searched;
  for (const std::string& path : paths) {
    const std::string whole = resolvePath(here, path);
    const bool isFolder = files.isFolder(whole);
    const std::string folder(isFolder ? std::string_view(whole) : parentOf(whole));
    if (std::exchange(searched, folder) == folder) continue;
    const std::string next = searchUpward(files, folder);
    if (!next.empty() && !found.empty() && next != found) {
      throw InputError(
          fmt::format("the inputs lie under two configurations, {} and {}\nChoose with --config, or pass "
                      "--no-config.",
                      relativePath(found, here), relativePath(next, here)));
    }
    if (found.empty()) found = next;
  }
  return found.empty() ? found : relativePath(found, here);
}

}  // namespace clrlayout
