#include "layout/project/msbuild/items.h"

#include <algorithm>
#include <ranges>

#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

/// Gives "other" for "@(Other)", and nothing for any other text, such as a transform.
std::string referredType(std::string_view part) {
  const bool isPlain = part.starts_with("@(") && part.find_first_of(",>()", 2) == part.size() - 1;
  return isPlain ? toLower(trim(part.substr(2, part.size() - 3))) : "";
}

bool holdsPaths(pugi::xml_node element) {
  return isNamed(element, "Compile") || isNamed(element, "ProjectReference") || isNamed(element, "Analyzer");
}

}  // namespace

Items::Items(Evaluation& evaluation, std::initializer_list<std::string_view> wanted,
             std::initializer_list<std::string_view> wantedProperties)
    : evaluation_(evaluation) {
  for (const std::string_view type : wanted) lists_[toLower(type)];
  for (const std::string_view name : wantedProperties) wantTypesIn(evaluation.properties.get(name).text);
  // An item can only be made from earlier ones, so one pass backwards finds every type that matters.
  for (const ItemElement& item : std::views::reverse(evaluation.itemElements)) {
    if (!lists_.contains(toLower(item.element.name()))) continue;
    evaluation.properties.setCurrentElement(*item.file, item.element);
    for (const char* attribute : {"Include", "Exclude", "Remove", "Update"}) {
      wantTypesIn(evaluation.properties.expand(item.element.attribute(attribute).value()).text);
    }
  }
  for (const ItemElement& item : evaluation.itemElements) {
    if (lists_.contains(toLower(item.element.name()))) apply(item);
  }
}

void Items::wantTypesIn(std::string_view text) {
  for (const std::string_view part : split(text, ";")) {
    if (const std::string type = referredType(part); !type.empty()) lists_[type];
  }
}

std::vector<std::string> Items::expandList(pugi::xml_attribute attribute, List& list) {
  const PropertyValue value = evaluation_.properties.expand(attribute.value());
  if (!value.unevaluated) return expandParts(value.text, list);
  list.unevaluated.push_back(value.unevaluated);
  return {};
}

std::vector<std::string> Items::expandParts(std::string_view text, List& list) {
  Properties& properties = evaluation_.properties;
  std::vector<std::string> parts;
  for (const std::string_view part : split(text, ";")) {
    if (const std::string type = referredType(part); !type.empty()) {
      const List& other = lists_[type];
      if (!other.unevaluated.empty()) list.unevaluated.push_back(other.unevaluated.front());
      for (const Item& item : other.items) {
        properties.countExpansion(sizeof item + item.name.size());
        parts.push_back(item.name);
      }
    } else if (part.find("@(") != std::string_view::npos || part.find("%(") != std::string_view::npos) {
      list.unevaluated.push_back(properties.unevaluatedHere(std::string(part)));
    } else {
      parts.push_back(unescape(part));
    }
  }
  return parts;
}

std::vector<PathPattern> Items::expandPatterns(pugi::xml_attribute attribute, List& list) {
  std::vector<PathPattern> patterns;
  for (const std::string& part : expandList(attribute, list))
    patterns.emplace_back(evaluation_.properties.projectFolder(), part);
  return patterns;
}

void Items::apply(const ItemElement& item) {
  const pugi::xml_node element = item.element;
  const bool isUpdate = !element.attribute("Update").empty();
  // Metadata does not change what is compiled.
  if (isUpdate && isNamed(element, "Compile")) return;
  List& list = lists_[toLower(element.name())];
  ConditionResult result = item.enclosingCondition & evaluation_.evaluateCondition(*item.file, element.parent());
  if (!result.isKnownFalse()) result = result & evaluation_.evaluateCondition(*item.file, element);
  if (result.unevaluated) list.unevaluated.push_back(result.unevaluated);
  if (!result.holds) return;

  if (!element.attribute("Include").empty()) {
    include(item, list);
    return;
  }
  const std::vector<PathPattern> patterns = expandPatterns(element.attribute(isUpdate ? "Update" : "Remove"), list);
  const bool isResolved = holdsPaths(element);
  const auto isSelected = [&](const Item& candidate) {
    if (isResolved) return matchesAny(patterns, candidate.name);
    return matchesAny(patterns, resolvePath(evaluation_.properties.projectFolder(), candidate.name));
  };
  if (!isUpdate) std::erase_if(list.items, isSelected);
  for (Item& candidate : list.items) {
    if (isUpdate && isSelected(candidate)) candidate.updates.push_back(&item);
  }
}

void Items::include(const ItemElement& item, List& list) {
  Properties& properties = evaluation_.properties;
  const std::vector<PathPattern> excludes = expandPatterns(item.element.attribute("Exclude"), list);
  for (const std::string& part : expandList(item.element.attribute("Include"), list)) {
    if (!hasWildcard(part)) {
      const std::string path = resolvePath(properties.projectFolder(), part);
      if (!matchesAny(excludes, path))
        list.items.push_back({.name = holdsPaths(item.element) ? path : part, .origin = &item});
    } else if (const PathPattern pattern(properties.projectFolder(), part); pattern.startsAtRoot()) {
      list.unevaluated.push_back(properties.unevaluatedHere(part + ", a search of the whole disk"));
    } else {
      for (std::string& path : pattern.expand(evaluation_.files.tree, excludes)) {
        properties.countExpansion(path.size());
        list.items.push_back({.name = std::move(path), .origin = &item, .isOnDisk = true});
      }
    }
  }
}

std::span<const Item> Items::getAndReport(std::string_view type) {
  for (const Unevaluated& unevaluated : lists_.at(toLower(type)).unevaluated) {
    evaluation_.report(unevaluated, std::string("the ").append(type).append(" items"));
  }
  return get(type);
}

std::span<const Item> Items::get(std::string_view type) {
  return lists_.at(toLower(type)).items;
}

std::vector<std::string> Items::splitAndReport(std::string_view name) {
  evaluation_.properties.setCurrentElement(evaluation_.project, evaluation_.project.root());
  const PropertyValue value = evaluation_.properties.get(name);
  List list{.unevaluated = {value.unevaluated}};
  std::vector<std::string> parts = expandParts(value.text, list);
  for (const Unevaluated& unevaluated : list.unevaluated) evaluation_.report(unevaluated, name);
  return parts;
}

std::string Items::metadata(const Item& item, std::string_view name) {
  PropertyValue value;
  const auto readFrom = [&](const ItemElement& source) {
    evaluation_.properties.setCurrentElement(*source.file, source.element);
    for (const pugi::xml_attribute attribute : source.element.attributes()) {
      if (equalsIgnoringCase(attribute.name(), name)) value = evaluation_.properties.expand(attribute.value());
    }
    for (const pugi::xml_node child : source.element.children()) {
      if (!isNamed(child, name)) continue;
      const ConditionResult result = evaluation_.evaluateCondition(*source.file, child);
      if (result.holds) value = evaluation_.properties.expand(textOf(child));
      if (result.unevaluated) value.unevaluated = result.unevaluated;
    }
  };
  readFrom(*item.origin);
  for (const ItemElement* update : item.updates) readFrom(*update);
  evaluation_.report(value.unevaluated, name);
  return unescape(trim(value.text));
}

}  // namespace clrlayout::project
