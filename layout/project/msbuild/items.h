#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "layout/project/msbuild/evaluation.h"
#include "layout/project/msbuild/path_pattern.h"

namespace clrlayout::project {

struct Item {
  /// The item's identity, which is a resolved path for the types of item that are files.
  std::string name;
  /// The element that included the item, and those that updated it or may have. Its metadata is read from them on
  /// demand, after that of `sources`, which are the elements of the item that it was copied from.
  const ItemElement* origin = nullptr;
  std::vector<std::pair<const ItemElement*, Unevaluated>> updates;
  std::vector<const ItemElement*> sources;
  /// A wildcard found the item, so the folder's listing has it.
  bool isOnDisk = false;
  /// This is set for an item that the real build may lack.
  Unevaluated doubt;

  SourceLocation location() const { return origin->file->locationOf(origin->element); }
};

/// MSBuild's item pass. It applies the Include, Remove and Update elements in order, to one list for each type:
///
///     <Compile Include="**/*.cs"/>       Compile is a.cs, Old/b.cs
///     <Extra Include="../c.cs"/>         Extra is ../c.cs
///     <Compile Remove="Old/**"/>         Compile is a.cs
///     <Compile Include="@(Extra)"/>      Compile is a.cs, ../c.cs
///
/// Only the wanted types are evaluated, and those that they are made from, such as Extra here. That spares the search
/// for a project's content and resources.
///
/// An element whose condition is uncertain, or that stands in a target, leaves the items that it touches in the list
/// and marks them as doubtful.
class Items {
 public:
  /// The types that `wantedProperties` refer to are wanted too.
  Items(Evaluation& evaluation, std::initializer_list<std::string_view> wanted,
        std::initializer_list<std::string_view> wantedProperties);

  /// Gives the items of a wanted type that are certain. The others are left out, and reported.
  std::span<const Item> getAndReport(std::string_view type);
  /// Gives all the items that a wanted type may have.
  std::span<const Item> get(std::string_view type);
  /// Gives the reason for which a wanted type may have yet more items, or null.
  Unevaluated unknownItemsOf(std::string_view type);

  /// Gives a wanted property as a task gets it, with `@(Other)` spelt out.
  PropertyValue expandProperty(std::string_view name);

  /// Gives the last value that a definition, an attribute or a child element sets for an item's metadata.
  PropertyValue metadataValue(const Item& item, std::string_view name);
  /// Gives that value unescaped. One that is uncertain is reported, and counts as empty.
  std::string metadata(const Item& item, std::string_view name);

 private:
  struct List {
    std::vector<Item> items;
    Unevaluated unknownItems;
    /// What `getAndReport` has given out.
    std::optional<std::vector<Item>> certainItems;
  };

  /// The unescaped entries of an Include, Exclude, Remove or Update, with properties and `@(Other)` spelt out.
  struct Entries {
    std::vector<std::pair<std::string, Unevaluated>> withDoubts;
    Unevaluated unknown;
  };

  void wantTypesIn(std::string_view text);
  void apply(const ItemElement& item);
  void include(const ItemElement& item, const Unevaluated& doubt, List& list);
  void remove(const ItemElement& item, const Unevaluated& doubt, List& list);
  void update(const ItemElement& item, const Unevaluated& doubt, List& list);
  Entries entriesOf(const PropertyValue& value);
  Entries entriesOf(const ItemElement& item, const char* attribute);
  std::string pathOf(const Item& item) const;
  /// Lets the items from `first` on keep the metadata of those that `@(Other)` has made them from.
  void inheritMetadata(const ItemElement& item, List& list, std::size_t first);

  // These are in item_expressions.cpp.
  /// Replaces each `@(...)`.
  PropertyValue expandItems(std::string_view text);
  PropertyValue evaluateItems(std::string_view expression);
  /// Applies a transform or an item function. Gives false for one that we do not know.
  bool applyStep(std::string_view step, std::vector<Item>& items, PropertyValue& result);
  PropertyValue transform(const Item& item, std::string_view pattern);
  PropertyValue anyMetadata(const Item& item, std::string_view name);

  Evaluation& evaluation_;
  /// The keys are the wanted types, in lower case.
  std::map<std::string, List> lists_;
  std::map<pugi::xml_node, ConditionResult> conditions_;
};

}  // namespace clrlayout::project
