#pragma once

#include <algorithm>
#include <functional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "layout/optimize/guards/declarations.h"

namespace clrlayout::optimize {

/// A name, and the outermost type to which it is private. `scope` is empty for a name that is not private.
struct ScopedName {
  std::string_view scope;
  std::string_view name;

  bool operator==(const ScopedName&) const = default;

  struct Hash {
    std::size_t operator()(const ScopedName& key) const {
      const std::hash<std::string_view> hash;
      return (hash(key.scope) * 31) + hash(key.name);
    }
  };
};

/// Gives the key under which code finds one of the names of `declaration`.
inline ScopedName scopedNameOf(const Declaration& declaration, std::string_view name) {
  return {declaration.isPrivate ? declaration.outermostType : "", name};
}

/// Finds declarations by name, for a search that visits each once. What has been taken is gone, so a name such as
/// `ToString`, which thousands of types declare and thousands of methods use, is paid for once.
class NameLookup {
 public:
  void add(ScopedName key, const Declaration& declaration) { lists_[key].push_back(&declaration); }

  /// Adds `user` under each name that it mentions and that `declared` has.
  void addUser(const Declaration& user, const NameLookup& declared) {
    for (const std::string_view name : user.mentions) {
      if (declared.lists_.contains({"", name})) add({"", name}, user);
      const ScopedName privateName{user.outermostType, name};
      if (!user.outermostType.empty() && declared.lists_.contains(privateName)) add(privateName, user);
    }
  }

  /// Offers each declaration under `key` to `takes`, and drops those for which it returns true. `takes` does not use
  /// this object.
  template <typename Takes>
  void offer(ScopedName key, const Takes& takes) {
    const auto list = lists_.find(key);
    if (list == lists_.end()) return;
    std::erase_if(list->second, [&](const Declaration* each) { return takes(*each); });
    if (list->second.empty()) lists_.erase(list);
  }

  /// Does the same for everything that `name` can mean inside `user`.
  template <typename Takes>
  void offerVisible(const Declaration& user, std::string_view name, const Takes& takes) {
    offer({"", name}, takes);
    if (!user.outermostType.empty()) offer({user.outermostType, name}, takes);
  }

 private:
  std::unordered_map<ScopedName, std::vector<const Declaration*>, ScopedName::Hash> lists_;
};

}  // namespace clrlayout::optimize
