// Evaluates `@(...)`: a type of item, any number of transforms and item functions, and perhaps a separator. If Proto is
// a.proto and b.proto:
//
//     @(Proto->'%(Filename).cs'->Distinct(), ' ')      gives a.cs b.cs

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "layout/project/msbuild/functions/string_functions.h"
#include "layout/project/msbuild/items.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

/// The SDK has default items of these types, which the stand-ins leave out.
constexpr auto kTypesWithDefaultItems = std::to_array<std::string_view>(
    {"none", "content", "embeddedresource", "page", "applicationdefinition", "frameworkreference", "analyzer"});

/// Takes the text up to the next `->` or `,` that is outside quotes and parentheses.
std::string_view takeStep(std::string_view& rest) {
  std::size_t end = 0;
  while (end < rest.size() && rest[end] != ',' && !rest.substr(end).starts_with("->")) {
    end = rest[end] == '\'' || rest[end] == '(' ? std::min(skipGroup(rest, end), rest.size()) : end + 1;
  }
  const std::string_view step = trim(rest.substr(0, end));
  rest.remove_prefix(end);
  return step;
}

std::string_view withoutQuotes(std::string_view text) {
  return text.size() > 1 && text.front() == '\'' ? text.substr(1, text.size() - 2) : text;
}

}  // namespace

PropertyValue Items::anyMetadata(const Item& item, std::string_view name) {
  const std::string key = toLower(trim(name.substr(name.find('.') + 1)));
  const std::string path = resolvePath(evaluation_.properties.projectFolder(), item.name);
  if (key == "fullpath") return {escape(path)};
  if (key == "filename") return {escape(stemOf(path))};
  if (key == "extension") return {escape(fileNameOf(path).substr(stemOf(path).size()))};
  if (key == "rootdir") return {path.substr(0, path.find('/') + 1)};
  if (key == "directory") return {escape(childPath(parentOf(path), "").substr(path.find('/') + 1))};
  // The name of a file is kept as a full path, which serves as well wherever a path is wanted.
  if (key == "identity") return {escape(item.name)};
  if (key == "relativedir") return {escape(item.name.substr(0, item.name.find_last_of("/\\") + 1))};
  const bool isWellKnown = key == "recursivedir" || key.ends_with("time") || key.starts_with("definingproject");
  if (isWellKnown || item.origin == nullptr) {
    return unknownValue(evaluation_.properties.unevaluatedHere(fmt::format("%({})", name)));
  }
  return metadataValue(item, key);
}

PropertyValue Items::transform(const Item& item, std::string_view pattern) {
  PropertyValue result;
  for (std::size_t start = pattern.find("%("); start != std::string_view::npos; start = pattern.find("%(")) {
    const std::size_t end = pattern.find(')', start);
    if (end == std::string_view::npos) break;
    const PropertyValue value = anyMetadata(item, pattern.substr(start + 2, end - start - 2));
    evaluation_.properties.countExpansion(value.text.size());
    result.text.append(pattern.substr(0, start)).append(value.text);
    if (!result.unevaluated) result.unevaluated = value.unevaluated;
    pattern.remove_prefix(end + 1);
  }
  result.text += pattern;
  if (result.unevaluated) result.distrust(result.unevaluated);
  return result;
}

bool Items::applyStep(std::string_view step, std::vector<Item>& items, PropertyValue& result) {
  const std::string member = std::string(".").append(step);
  std::string_view rest = member;
  const Call call = step.starts_with('\'') ? Call() : takeCall(rest, false);
  const auto known = [&](const PropertyValue& value) {
    if (value.unevaluated) result.addDoubtsOf(unknownValue(value.unevaluated));
    return unescape(value.text);
  };
  const auto lacksValue = [&](const Item& item) {
    return !equalsIgnoringCase(known(anyMetadata(item, call.arguments[0])), call.arguments[1]);
  };
  // A function that sums the list up is as uncertain as any of its items.
  const auto sumUp = [&](std::string text) {
    for (const Item& item : items) known({.unevaluated = item.doubt});
    items = {{.name = std::move(text), .doubt = result.unevaluated}};
  };
  if (step.starts_with('\'')) {
    for (Item& item : items) item.name = known(transform(item, withoutQuotes(step)));
  } else if (call.name == "distinct") {
    std::set<std::string> seen;
    std::erase_if(items, [&](const Item& item) { return !item.doubt && !seen.insert(toLower(item.name)).second; });
  } else if (call.name == "count") {
    sumUp(std::to_string(items.size()));
  } else if (call.name == "anyhavemetadatavalue" && call.arguments.size() == 2) {
    sumUp(std::ranges::all_of(items, lacksValue) ? "false" : "true");
  } else if (call.name == "withmetadatavalue" && call.arguments.size() == 2) {
    std::erase_if(items, lacksValue);
  } else {
    const std::vector<std::string> arguments(call.arguments.begin(), call.arguments.end());
    for (Item& item : items) {
      std::optional<std::string> text = callOnString(item.name, call.name, arguments);
      if (!text) return false;
      evaluation_.properties.countExpansion(text->size());
      item.name = std::move(*text);
    }
  }
  return true;
}

PropertyValue Items::evaluateItems(std::string_view expression) {
  Properties& properties = evaluation_.properties;
  const auto unknown = [&] { return unknownValue(properties.unevaluatedHere(fmt::format("@({})", expression))); };
  std::string_view rest = expression;
  const std::string type = toLower(takeStep(rest));
  const auto list = lists_.find(type);
  if (list == lists_.end() || (evaluation_.isSdkStyle && contains(kTypesWithDefaultItems, type))) return unknown();

  PropertyValue result{.unevaluated = list->second.unknownItems, .unknownEntries = list->second.unknownItems};
  // Another target, or the SDK itself, may have made items that a target then reads.
  if (properties.isInTarget) result.addDoubtsOf(unknown());
  std::vector<Item> items = list->second.items;
  while (rest.starts_with("->")) {
    rest.remove_prefix(2);
    if (!applyStep(takeStep(rest), items, result)) return unknown();
  }
  const std::string_view separator = rest.empty() ? ";" : withoutQuotes(trim(rest.substr(1)));
  for (const Item& item : items) {
    if (item.name.empty()) continue;
    properties.countExpansion(sizeof item + item.name.size());
    result.text.append(result.text.empty() ? "" : separator).append(escape(item.name));
    if (item.doubt)
      result.addDoubtsOf({.unevaluated = item.doubt, .doubtfulEntries = {{escape(item.name), item.doubt}}});
  }
  if (result.unevaluated && separator != ";") result.distrust(result.unevaluated);
  return result;
}

PropertyValue Items::expandItems(std::string_view text) {
  const std::size_t length = text.size();
  PropertyValue result;
  for (std::size_t start = text.find("@("); start != std::string_view::npos; start = text.find("@(")) {
    const std::size_t end = skipGroup(text, start + 1);
    if (end == std::string_view::npos) break;
    PropertyValue value = evaluateItems(text.substr(start + 2, end - start - 3));
    if (end - start == length) return value;
    result.text.append(text.substr(0, start)).append(value.text);
    if (!result.unevaluated) result.unevaluated = value.unevaluated;
    text.remove_prefix(end);
  }
  result.text += text;
  if (result.unevaluated) result.distrust(result.unevaluated);
  return result;
}

}  // namespace clrlayout::project
