#pragma once

#include <algorithm>
#include <memory>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "layout/optimize/guards/declarations.h"

namespace clrlayout::optimize {

/// A name, and the outermost type to which it is private. `scope` is empty for a name that is not private.
struct ScopedName {
  std::string_view scope;
  std::string_view name;
};

/// Gives the key under which code finds one of the names of `declaration`.
inline ScopedName scopedNameOf(const Declaration& declaration, std::string_view name) {
  return {declaration.isPrivate ? declaration.outermostType : "", name};
}

/// Finds declarations by name, for a search that visits each once. What has been taken is gone, so a name such as
/// `ToString`, which thousands of types declare and thousands of methods use, is paid for once.
class NameLookup {
 public:
  void add(ScopedName key, const Declaration& declaration) {
    Lists& lists = byName_[key.name];
    if (!key.scope.empty() && !lists.byScope) lists.byScope = std::make_unique<ListsByScope>();
    (key.scope.empty() ? lists.everywhere : (*lists.byScope)[key.scope]).push_back(&declaration);
  }

  /// Adds `user` under each name that it mentions and that `declared` has.
  void addUser(const Declaration& user, const NameLookup& declared) {
    for (const std::string_view name : user.mentions) {
      const auto lists = declared.byName_.find(name);
      if (lists == declared.byName_.end()) continue;
      if (!lists->second.everywhere.empty()) add({"", name}, user);
      if (lists->second.privateTo(user.outermostType) != nullptr) add({user.outermostType, name}, user);
    }
  }

  /// Offers each declaration under `key` to `takes`, and drops those for which it returns true. `takes` does not use
  /// this object.
  template <typename Takes>
  void offer(ScopedName key, const Takes& takes) {
    const auto lists = byName_.find(key.name);
    if (lists == byName_.end()) return;
    offerEach(key.scope.empty() ? &lists->second.everywhere : lists->second.privateTo(key.scope), takes);
  }

  /// Does the same for everything that `name` can mean inside `user`.
  template <typename Takes>
  void offerVisible(const Declaration& user, std::string_view name, const Takes& takes) {
    const auto lists = byName_.find(name);
    if (lists == byName_.end()) return;
    offerEach(&lists->second.everywhere, takes);
    offerEach(lists->second.privateTo(user.outermostType), takes);
  }

 private:
  using List = std::vector<const Declaration*>;
  using ListsByScope = std::unordered_map<std::string_view, List>;

  struct Lists {
    List everywhere;
    /// Most names are private nowhere, and then this is null.
    std::unique_ptr<ListsByScope> byScope;

    List* privateTo(std::string_view scope) const {
      if (!byScope) return nullptr;
      const auto list = byScope->find(scope);
      return list != byScope->end() ? &list->second : nullptr;
    }
  };

  template <typename Takes>
  static void offerEach(List* list, const Takes& takes) {
    if (list != nullptr) std::erase_if(*list, [&](const Declaration* each) { return takes(*each); });
  }

  std::unordered_map<std::string_view, Lists> byName_;
};

}  // namespace clrlayout::optimize
