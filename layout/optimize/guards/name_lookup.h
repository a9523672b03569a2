#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <utility>
#include <vector>

#include "layout/optimize/guards/declarations.h"
#include "layout/support/numbering.h"

namespace clrlayout::optimize {

/// A name, and the type within which it is known. `scope` is kNoName for a name that is known everywhere.
struct ScopedName {
  Name scope = kNoName;
  Name name = kNoName;

  std::uint64_t asNumber() const { return (std::uint64_t{scope} << 32) | name; }
};

/// Gives the key under which code finds one of the names of `declaration`.
inline ScopedName scopedNameOf(const Declaration& declaration, Name name) {
  return {declaration.isPrivate ? declaration.outermostType : kNoName, name};
}

/// Finds declarations by name, for a search that visits each once. What has been taken is gone until the next search,
/// so a name such as `ToString`, which thousands of types declare and thousands of methods use, is paid for once.
class NameLookup {
 public:
  explicit NameLookup(std::size_t nameCount)
      : everywhere_(nameCount), isSpent_(nameCount), isPrivateSomewhere_(nameCount) {}

  void add(ScopedName key, const Declaration& declaration) {
    if (key.scope == kNoName) {
      if (everywhere_[key.name] == nullptr) everywhere_[key.name] = &publicLists_.emplace_back();
    } else if (privateKeys_.add(key.asNumber()) == privateLists_.size()) {
      privateLists_.emplace_back();
      isPrivateSomewhere_[key.name] = true;
    }
    listOf(key)->all.push_back(&declaration);
  }

  /// Adds `user` under each name that it mentions and that `declared` has.
  void addUser(const Declaration& user, const NameLookup& declared) {
    for (const Name name : user.mentions) {
      if (declared.everywhere_[name] != nullptr) add({kNoName, name}, user);
      if (declared.findPrivate({user.outermostType, name})) add({user.outermostType, name}, user);
    }
  }

  /// Puts back all that has been taken.
  void beginSearch() {
    ++search_;
    isSpent_.assign(isSpent_.size(), false);
  }

  /// Offers each declaration under `key` to `takes`, and drops those for which it returns true. `takes` does not use
  /// this object.
  template <typename Takes>
  void offer(ScopedName key, const Takes& takes) {
    const bool isEverywhere = key.scope == kNoName;
    if (isEverywhere && isSpent_[key.name]) return;
    List* list = listOf(key);
    if (list != nullptr) offerEach(*list, takes);
    if (isEverywhere) isSpent_[key.name] = list == nullptr || list->left.empty();
  }

  /// Does the same for everything that `name` can mean inside `user`.
  template <typename Takes>
  void offerVisible(const Declaration& user, Name name, const Takes& takes) {
    offer({kNoName, name}, takes);
    if (user.outermostType != kNoName) offer({user.outermostType, name}, takes);
  }

 private:
  struct List {
    /// The last search that was offered this list, and what it has left of it.
    int search = 0;
    std::vector<const Declaration*> left;
    std::vector<const Declaration*> all;
  };

  template <typename Takes>
  void offerEach(List& list, const Takes& takes) const {
    if (std::exchange(list.search, search_) == search_) {
      std::erase_if(list.left, [&](const Declaration* each) { return takes(*each); });
      return;
    }
    list.left.clear();
    for (const Declaration* each : list.all) {
      if (!takes(*each)) list.left.push_back(each);
    }
  }

  std::optional<std::uint32_t> findPrivate(ScopedName key) const {
    return isPrivateSomewhere_[key.name] ? privateKeys_.find(key.asNumber()) : std::nullopt;
  }

  List* listOf(ScopedName key) {
    if (key.scope == kNoName) return everywhere_[key.name];
    const std::optional<std::uint32_t> number = findPrivate(key);
    return number ? &privateLists_[*number] : nullptr;
  }

  int search_ = 1;
  /// Has the list of each name that is known everywhere, or null.
  std::vector<List*> everywhere_;
  std::deque<List> publicLists_;
  /// Marks the names of which this search has nothing left there. Most offers end here, in a few bytes of memory.
  std::vector<bool> isSpent_;
  /// Most names are private nowhere, which saves looking for them among the keys.
  std::vector<bool> isPrivateSomewhere_;
  Numbering<std::uint64_t> privateKeys_;
  std::deque<List> privateLists_;
};

}  // namespace clrlayout::optimize
