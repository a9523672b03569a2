#include "layout/project/msbuild/items.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <unordered_map>

#include "layout/project/msbuild/functions/string_functions.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

/// Gives the type of the items that an element makes or changes, in lower case.
std::string itemTypeOf(const ItemElement& item) {
  const pugi::xml_attribute output = item.isInTarget ? item.element.attribute("ItemName") : pugi::xml_attribute();
  return toLower(output.empty() ? item.element.name() : output.value());
}

bool holdsPaths(pugi::xml_node element) {
  return isNamed(element, "Compile") || isNamed(element, "ProjectReference") || isNamed(element, "Analyzer");
}

/// A target that writes a file often removes it before it includes it, so as not to have it twice.
bool isIncludedAgain(pugi::xml_node removal) {
  const std::string_view removed = removal.attribute("Remove").value();
  bool isFound = false;
  forEachDescendant(removal.parent().parent(), [&](pugi::xml_node element) {
    isFound = isFound || (isNamed(element, removal.name()) && removed == element.attribute("Include").value());
  });
  return isFound;
}

/// The patterns of an Exclude, a Remove or an Update.
class Selector {
 public:
  Selector(std::string_view folder, std::span<const std::pair<std::string, Unevaluated>> entries, Unevaluated unknown)
      : unknown_(std::move(unknown)) {
    for (const auto& [entry, doubt] : entries) {
      if (doubt) {
        doubtful_.emplace_back(PathPattern(folder, entry), doubt);
      } else {
        certain.emplace_back(folder, entry);
      }
    }
  }

  ConditionResult selects(std::string_view path) const {
    if (matchesAny(certain, path)) return {};
    const auto found = std::ranges::find_if(doubtful_, [&](const auto& each) { return each.first.matches(path); });
    return {false, found != doubtful_.end() ? found->second : unknown_};
  }

  std::vector<PathPattern> certain;

 private:
  std::vector<std::pair<PathPattern, Unevaluated>> doubtful_;
  Unevaluated unknown_;
};

}  // namespace

Items::Items(Evaluation& evaluation, std::initializer_list<std::string_view> wanted,
             std::initializer_list<std::string_view> wantedProperties)
    : evaluation_(evaluation) {
  Properties& properties = evaluation.properties;
  for (const std::string_view type : wanted) lists_[toLower(type)];
  for (const std::string_view name : wantedProperties) {
    const PropertyValue value = properties.get(name);
    wantTypesIn(value.text);
    for (const auto& [entry, cause] : value.doubtfulEntries) wantTypesIn(entry);
  }
  // An item can only be made from earlier ones, so one pass backwards finds every type that matters. Only targets can
  // run in another order, and a type that they need too late for this pass counts as unknown.
  for (const ItemElement& item : std::views::reverse(evaluation.itemElements)) {
    if (!lists_.contains(itemTypeOf(item))) continue;
    properties.setCurrentElement(*item.file, item.element);
    for (const char* attribute : {"Include", "Exclude", "Remove", "Update"}) {
      wantTypesIn(properties.expand(item.element.attribute(attribute).value()).text);
    }
    wantTypesIn(item.element.attribute("Condition").value());
    wantTypesIn(item.element.parent().attribute("Condition").value());
  }
  properties.expandItems = [this](std::string_view text) { return expandItems(text); };
  for (const ItemElement& item : evaluation.itemElements) {
    properties.isInTarget = item.isInTarget;
    if (lists_.contains(itemTypeOf(item))) apply(item);
  }
  properties.isInTarget = false;
  properties.expandItems = nullptr;
}

void Items::wantTypesIn(std::string_view text) {
  for (std::size_t at = text.find("@("); at != std::string_view::npos; at = text.find("@(", at)) {
    at += 2;
    const std::size_t end = std::min(text.find_first_of(",)", at), text.find("->", at));
    lists_[toLower(trim(text.substr(at, end - at)))];
  }
}

Items::Entries Items::entriesOf(const PropertyValue& value) {
  Entries entries{.unknown = value.unknownEntries};
  const auto addPlain = [&](std::string_view entry, const Unevaluated& doubt) {
    evaluation_.properties.countExpansion(sizeof(Item) + entry.size());
    if (evaluation_.properties.isInTarget && entry.find("%(") != std::string_view::npos) {
      if (!entries.unknown) entries.unknown = evaluation_.properties.unevaluatedHere(std::string(entry));
    } else if (entry.find(kUnknownPiece) == std::string_view::npos) {
      entries.withDoubts.emplace_back(unescape(entry), doubt);
    }
  };
  // Calls `add` for each entry that a list has or may have.
  const auto forEachEntry = [](const PropertyValue& list, const auto& add) {
    auto absent = list.doubtfulEntries;
    for (const std::string_view entry : splitList(list.text)) {
      const auto doubt = list.doubtfulEntries.find(entry);
      add(entry, doubt != list.doubtfulEntries.end() ? doubt->second : nullptr);
      if (doubt != list.doubtfulEntries.end()) absent.erase(doubt->first);
    }
    for (const auto& [entry, doubt] : absent) add(entry, doubt);
  };
  forEachEntry(value, [&](std::string_view entry, const Unevaluated& doubt) {
    if (entry.find("@(") == std::string_view::npos) return addPlain(entry, doubt);
    const PropertyValue items = expandItems(entry);
    if (!entries.unknown) entries.unknown = items.unknownEntries;
    forEachEntry(items, [&](std::string_view inner, const Unevaluated& own) { addPlain(inner, own ? own : doubt); });
  });
  return entries;
}

Items::Entries Items::entriesOf(const ItemElement& item, const char* attribute) {
  evaluation_.properties.setCurrentElement(*item.file, item.element);
  Entries entries = entriesOf(evaluation_.properties.expand(item.element.attribute(attribute).value()));
  // What the SDK and packages take out of a list, beyond what can be evaluated, is the output of a build.
  const bool isForeign = item.file->source == nullptr || evaluation_.properties.packageFiles.contains(item.file);
  if (isForeign && std::string_view(attribute) != "Include") entries.unknown = nullptr;
  return entries;
}

std::string Items::pathOf(const Item& item) const {
  return holdsPaths(item.origin->element) ? item.name : resolvePath(evaluation_.properties.projectFolder(), item.name);
}

void Items::apply(const ItemElement& item) {
  const pugi::xml_node element = item.element;
  const bool isUpdate = !element.attribute("Update").empty();
  // Metadata does not change what is compiled.
  if (isUpdate && isNamed(element, "Compile")) return;
  List& list = lists_[itemTypeOf(item)];
  ConditionResult result = item.enclosingCondition;
  for (const pugi::xml_node outer :
       {item.isInTarget ? element.parent().parent() : pugi::xml_node(), element.parent(), element}) {
    // The order of targets is unknown, and so are the items that one of them sees.
    const std::string_view condition = outer.attribute("Condition").value();
    if (condition.empty() || (item.isInTarget && condition.find("@(") != std::string_view::npos)) continue;
    // A group's condition is evaluated once, before any of its items can change what it asks about.
    const auto [known, isNew] = conditions_.try_emplace(outer);
    if (isNew) known->second = evaluation_.evaluateCondition(*item.file, outer);
    result = result & known->second;
    if (result.isKnownFalse()) return;
  }
  if (item.isInTarget && !element.attribute("ItemName").empty()) {
    if (!list.unknownItems) list.unknownItems = result.unevaluated;
  } else if (!element.attribute("Include").empty()) {
    const std::size_t first = list.items.size();
    include(item, result.unevaluated, list);
    inheritMetadata(item, list, first);
  } else if (isUpdate) {
    update(item, result.unevaluated, list);
  } else if (!element.attribute("Remove").empty() && !(item.isInTarget && isIncludedAgain(element))) {
    remove(item, result.unevaluated, list);
  }
}

void Items::include(const ItemElement& item, const Unevaluated& doubt, List& list) {
  Properties& properties = evaluation_.properties;
  const Entries excluded = entriesOf(item, "Exclude");
  const Selector excludes(properties.projectFolder(), excluded.withDoubts, excluded.unknown);
  const Entries entries = entriesOf(item, "Include");
  const auto allowForMore = [&](const Unevaluated& cause) {
    if (!list.unknownItems && cause) list.unknownItems = item.isInTarget ? doubt : cause;
  };
  allowForMore(entries.unknown);
  for (const auto& [entry, ownDoubt] : entries.withDoubts) {
    const Unevaluated& cause = doubt ? doubt : ownDoubt;
    const auto add = [&](const std::string& path, std::string name, bool isOnDisk) {
      const ConditionResult isExcluded = excludes.selects(path);
      if (isExcluded.holds) return;
      properties.countExpansion(name.size());
      list.items.push_back({.name = std::move(name),
                            .origin = &item,
                            .isOnDisk = isOnDisk,
                            .doubt = cause ? cause : isExcluded.unevaluated});
    };
    if (!hasWildcard(entry)) {
      const std::string path = resolvePath(properties.projectFolder(), entry);
      add(path, holdsPaths(item.element) ? path : entry, false);
      continue;
    }
    const PathPattern pattern(properties.projectFolder(), entry);
    if (pattern.startsAtRoot()) {
      allowForMore(cause ? cause : properties.unevaluatedHere(entry + ", a search of the whole disk"));
      continue;
    }
    // A target may write more files before it looks for them.
    if (item.isInTarget) allowForMore(doubt);
    std::vector<std::string> paths = pattern.expand(evaluation_.files.tree, excludes.certain);
    std::erase_if(paths,
                  [&](const std::string& path) { return matchesAny(excludes.certain, pattern.asWritten(path)); });
    for (const std::string& path : paths) add(path, path, true);
  }
}

void Items::inheritMetadata(const ItemElement& item, List& list, std::size_t first) {
  if (isNamed(item.element, "Compile")) return;
  for (const std::string_view entry : splitList(item.element.attribute("Include").value())) {
    const auto other = entry.starts_with("@(") ? lists_.find(toLower(entry.substr(2, entry.size() - 3))) : lists_.end();
    if (other == lists_.end() || &other->second == &list) continue;
    std::unordered_map<std::string, const Item*> byPath;
    for (const Item& source : other->second.items) byPath[pathOf(source)] = &source;
    for (Item& copy : std::span(list.items).subspan(first)) {
      const auto source = byPath.find(pathOf(copy));
      if (source == byPath.end()) continue;
      copy.sources = source->second->sources;
      copy.sources.push_back(source->second->origin);
      for (const auto& [element, doubt] : source->second->updates) {
        if (!doubt) copy.sources.push_back(element);
      }
    }
  }
}

void Items::remove(const ItemElement& item, const Unevaluated& doubt, List& list) {
  Entries entries = entriesOf(item, "Remove");
  // Such an element compares metadata, and not names.
  if (const pugi::xml_attribute names = item.element.attribute("MatchOnMetadata")) {
    entries = {.unknown = evaluation_.properties.unevaluatedHere(names.name())};
  }
  const Selector selector(evaluation_.properties.projectFolder(), entries.withDoubts, entries.unknown);
  std::vector<Item> kept;
  for (Item& candidate : list.items) {
    const ConditionResult isRemoved = ConditionResult{!doubt, doubt} & selector.selects(pathOf(candidate));
    if (!candidate.doubt) candidate.doubt = isRemoved.unevaluated;
    if (!isRemoved.holds) kept.push_back(std::move(candidate));
  }
  list.items = std::move(kept);
}

void Items::update(const ItemElement& item, const Unevaluated& doubt, List& list) {
  const Entries entries = entriesOf(item, "Update");
  const Selector selector(evaluation_.properties.projectFolder(), entries.withDoubts, entries.unknown);
  for (Item& candidate : list.items) {
    const ConditionResult isUpdated = ConditionResult{!doubt, doubt} & selector.selects(pathOf(candidate));
    if (!isUpdated.isKnownFalse()) candidate.updates.emplace_back(&item, isUpdated.unevaluated);
  }
}

std::span<const Item> Items::getAndReport(std::string_view type) {
  List& list = lists_.at(toLower(type));
  if (list.certainItems) return *list.certainItems;
  const std::string affected = std::string("the ").append(type).append(" items");
  evaluation_.report(list.unknownItems, affected);
  list.certainItems.emplace();
  for (const Item& item : list.items) {
    evaluation_.report(item.doubt, affected);
    if (!item.doubt) list.certainItems->push_back(item);
  }
  return *list.certainItems;
}

std::span<const Item> Items::get(std::string_view type) {
  return lists_.at(toLower(type)).items;
}

Unevaluated Items::unknownItemsOf(std::string_view type) {
  return lists_.at(toLower(type)).unknownItems;
}

PropertyValue Items::expandProperty(std::string_view name) {
  evaluation_.properties.setCurrentElement(evaluation_.project, evaluation_.project.root());
  const Entries entries = entriesOf(evaluation_.properties.get(name));
  PropertyValue value{.unevaluated = entries.unknown, .unknownEntries = entries.unknown};
  for (const auto& [entry, doubt] : entries.withDoubts) {
    if (doubt) {
      value.addDoubtsOf({.unevaluated = doubt, .doubtfulEntries = {{escape(entry), doubt}}});
    } else {
      value.text.append(escape(entry)).append(";");
    }
  }
  return value;
}

PropertyValue Items::metadataValue(const Item& item, std::string_view name) {
  Properties& properties = evaluation_.properties;
  PropertyValue value;
  const auto assign = [&](std::string_view text, const ConditionResult& condition) {
    if (condition.isKnownFalse()) return;
    PropertyValue next = properties.expand(text);
    if (const PropertyValue old = value; next.text.find("%(") != std::string::npos) {
      // The metadata may build on its own earlier value, or on the item's name.
      const std::array own{std::string("%(").append(name).append(")"), old.text};
      next.text = callOnString(next.text, "replace", own).value_or(next.text);
      next.addDoubtsOf(old);
      const PropertyValue spelt = transform({.name = item.name}, next.text);
      next.text = spelt.text;
      next.addDoubtsOf(spelt);
    }
    if (next.text.find("@(") != std::string::npos) next = unknownValue(properties.unevaluatedHere(std::string(text)));
    value = condition.unevaluated ? eitherOf(value, next, condition.unevaluated) : next;
  };
  const auto readFrom = [&](const ItemElement& source, const ConditionResult& condition) {
    properties.setCurrentElement(*source.file, source.element);
    for (const pugi::xml_attribute attribute : source.element.attributes()) {
      if (equalsIgnoringCase(attribute.name(), name)) assign(attribute.value(), condition);
    }
    for (const pugi::xml_node child : source.element.children()) {
      if (isNamed(child, name)) assign(textOf(child), condition & evaluation_.evaluateCondition(*source.file, child));
    }
  };
  for (const ItemElement& definition : evaluation_.itemDefinitions) {
    if (!isNamed(definition.element, item.origin->element.name())) continue;
    readFrom(definition, definition.enclosingCondition &
                             evaluation_.evaluateCondition(*definition.file, definition.element.parent()) &
                             evaluation_.evaluateCondition(*definition.file, definition.element));
  }
  for (const ItemElement* source : item.sources) readFrom(*source, {});
  readFrom(*item.origin, {});
  for (const auto& [source, doubt] : item.updates) readFrom(*source, {!doubt, doubt});
  return value;
}

std::string Items::metadata(const Item& item, std::string_view name) {
  const PropertyValue value = metadataValue(item, name);
  evaluation_.report(value.unevaluated, name);
  return value.unevaluated ? std::string() : unescape(trim(value.text));
}

}  // namespace clrlayout::project
