#pragma once

#include <map>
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
  /// The element that included the item, and those that updated it. Its metadata is read from them on demand.
  const ItemElement* origin = nullptr;
  std::vector<const ItemElement*> updates;
  /// A wildcard found the item, so the folder's listing has it.
  bool isOnDisk = false;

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
class Items {
 public:
  /// The types that `wantedProperties` refer to are wanted too.
  Items(Evaluation& evaluation, std::initializer_list<std::string_view> wanted,
        std::initializer_list<std::string_view> wantedProperties);

  /// Gives the items of a wanted type that decides what is compiled. Warns if they rest on something unevaluated.
  std::span<const Item> getAndReport(std::string_view type);
  /// Gives the items of a wanted type without that warning, for types that only lead to advice.
  std::span<const Item> get(std::string_view type);

  /// Splits a wanted property as the compiler gets it, with `@(Other)` spelt out. Warns as `getAndReport` does.
  std::vector<std::string> splitAndReport(std::string_view name);

  /// Gives the last value that an attribute or child element sets for an item's metadata, unescaped.
  std::string metadata(const Item& item, std::string_view name);

 private:
  struct List {
    std::vector<Item> items;
    std::vector<Unevaluated> unevaluated;
  };

  void wantTypesIn(std::string_view text);
  void apply(const ItemElement& item);
  void include(const ItemElement& item, List& list);
  /// Splits an Include, Exclude, Remove or Update at its semicolons, with properties and `@(Other)` spelt out.
  std::vector<std::string> expandList(pugi::xml_attribute attribute, List& list);
  std::vector<std::string> expandParts(std::string_view text, List& list);
  std::vector<PathPattern> expandPatterns(pugi::xml_attribute attribute, List& list);

  Evaluation& evaluation_;
  /// The keys are the wanted types, in lower case.
  std::map<std::string, List> lists_;
};

}  // namespace clrlayout::project
