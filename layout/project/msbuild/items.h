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
  /// A resolved path, for the types of item that are files.
  std::string name;
  /// The element that included it, then those that updated it.
  const ItemElement* origin = nullptr;
  std::vector<const ItemElement*> updates;
  /// A wildcard found it, so it exists.
  bool isOnDisk = false;

  SourceLocation location() const { return origin->file->locationOf(origin->element); }
};

/// MSBuild's second pass, for the wanted types of item and those that they are made from.
class Items {
 public:
  /// The types that `wantedProperties` refer to are wanted too.
  Items(Evaluation& evaluation, std::initializer_list<std::string_view> wanted,
        std::initializer_list<std::string_view> wantedProperties);

  /// Reports any doubt about them.
  std::span<const Item> use(std::string_view type);
  /// For types that only lead to advice.
  std::span<const Item> peek(std::string_view type);

  /// The parts of a wanted property as the compiler gets it, with `@(Other)` spelt out. Reports any doubt.
  std::vector<std::string> useProperty(std::string_view name);

  std::string metadata(const Item& item, std::string_view name);

 private:
  struct List {
    std::vector<Item> items;
    std::vector<Doubt> doubts;
  };

  void wantTypesIn(std::string_view text);
  void apply(const ItemElement& item);
  void include(const ItemElement& item, List& list);
  /// The parts of an Include, Exclude, Remove or Update, with `@(Other)` spelt out.
  std::vector<std::string> expandList(pugi::xml_attribute attribute, List& list);
  std::vector<std::string> expandParts(std::string_view text, List& list);
  std::vector<PathPattern> expandPatterns(pugi::xml_attribute attribute, List& list);

  Evaluation& evaluation_;
  /// By type, in lower case.
  std::map<std::string, List> lists_;
};

}  // namespace clrlayout::project
