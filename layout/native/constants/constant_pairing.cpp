// Decides which enumerator or macro each constant of one C# type stands for. The stronger evidence goes first:
//
//  1. the user's map;
//  2. the very same name, if it has an underscore: `XK_a`;
//  3. the C enum that stands in the places of the C# enum, or else has its name;
//  4. a prefix that most of the members share in C (shared_prefixes.cpp), or the enum's initial: `LUA_TNIL`;
//  5. the same name, or the same words, where the name tells less: `EINTR`, `KeyPress`, `MaxPath`.
//
// A wrong pair fails a right program, so what could be chance needs more to speak for it. A system's headers have
// thousands of macros, and `enum Color { None }` has nothing to do with X11's `None`. No step looks at a value.

#include "layout/native/constants/constant_pairing.h"

#include <algorithm>
#include <functional>

#include "layout/native/compare/field_names.h"
#include "layout/native/constants/constant_names.h"
#include "layout/native/constants/shared_prefixes.h"
#include "layout/native/pairing/name_words.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

class OwnerPairing {
 public:
  OwnerPairing(const ConstantOwner& owner, ConstantPairing& pairing)
      : decl_(*owner.decl),
        pairing_(pairing),
        index_(pairing.index),
        isEnum_(decl_.kind == TypeKind::Enum),
        isBinding_(pairing.evidence.isPartOfBinding(decl_)) {
    for (const ConstantDecl& constant : owner.constants) {
      if (contains(constant.excludedSystems, infoOf(pairing.target).os)) continue;
      pairs_.push_back({&constant});
      names_.emplace_back(constant.name);
    }
  }

  std::vector<ConstantPair> run() && {
    const bool isMapped = pairMembersByMap() || pairScopeByMap();
    const std::vector<Namesake> namesakes = findNamesakes();
    for (const Namesake& each : namesakes) {
      if (each.shape <= NameShape::Underscored && isCredible(each)) take({each.pair});
    }
    const bool hasFamily =
        isMapped || pairByPlaces() || pairByScopeName() || pairByPrefix(namesakes.size()) || pairByInitials();
    for (const Namesake& each : namesakes) {
      // Beside `SHELF_OK` and `SHELF_FAILED`, a member `None` does not mean a `None` from elsewhere.
      if (!(hasFamily && isEnum_) && isCredible(each)) take({each.pair});
    }
    if (!isEnum_ && isBinding_) pairByLibraryWords();
    std::erase_if(pairs_, [](const ConstantPair& pair) { return isOpen(pair); });
    for (const ConstantPair& pair : pairs_) {
      if (isBinding_ && pair.theirs != nullptr) pairing_.claimed.insert(pair.theirs);
    }
    return std::move(pairs_);
  }

 private:
  /// A C constant with the whole name of a member.
  struct Namesake {
    NamePair pair;
    NameShape shape = NameShape::Everyday;
    bool isExact = true;
    /// How many of the members have a namesake in the same header, or in any if most members have one. The everyday
    /// names count only if some other name does.
    std::size_t company = 0;
  };

  static bool isOpen(const ConstantPair& pair) { return pair.theirs == nullptr && pair.missingName.empty(); }

  bool take(const std::vector<NamePair>& found) {
    for (const auto& [member, constant] : found) {
      if (isOpen(pairs_[member])) pairs_[member].theirs = constant;
    }
    return !found.empty();
  }

  /// A library often has a public enum with its own numbers, which it translates to the enum that crosses.
  bool takeGuess(const std::vector<NamePair>& found) {
    const auto isClaimed = [&](const NamePair& pair) { return pairing_.claimed.contains(pair.constant); };
    return (isBinding_ || std::ranges::none_of(found, isClaimed)) && take(found);
  }

  const CConstant* onlyWithPlainName(std::string_view name) const {
    const auto found = index_.withPlainName(plainName(name));
    return found.size() == 1 ? found.front() : nullptr;
  }

  const CConstant* findMapped(const DeclarationMap::Answer& answer) const {
    const std::string_view name = answer.nativeName;
    const std::string_view leaf = withoutScopes(name);
    if (leaf.size() + 2 < name.size()) {
      for (const CScope* scope : index_.scopesNamed(name.substr(0, name.size() - leaf.size() - 2))) {
        const auto found = std::ranges::find(scope->members, leaf, &CConstant::name);
        if (found != scope->members.end()) return *found;
      }
    }
    const CConstant* exact = index_.find(leaf);
    return exact != nullptr || answer.isSpelledOut ? exact : onlyWithPlainName(leaf);
  }

  /// Tells whether a glob has said what prefix the members have.
  bool pairMembersByMap() {
    bool hasGlob = false;
    for (ConstantPair& pair : pairs_) {
      for (const DeclarationMap::Answer& answer : pairing_.map.find(decl_, pair.ours->name)) {
        pair.theirs = findMapped(answer);
        if (pair.theirs != nullptr) {
          pairing_.usedMappings.insert(answer.mapping);
          hasGlob = hasGlob || !answer.isSpelledOut;
        } else if (answer.isSpelledOut) {
          pair.missingName = answer.nativeName;
        }
        if (!isOpen(pair)) break;
      }
    }
    return hasGlob;
  }

  bool pairScopeByMap() {
    for (const DeclarationMap::Answer& answer : pairing_.map.find(decl_)) {
      const std::vector<const CScope*> scopes = index_.scopesNamed(answer.nativeName);
      if (scopes.size() == 1) {
        pairing_.usedMappings.insert(answer.mapping);
        take(pairWithinScope(names_, *scopes.front()));
        return true;
      }
      if (!isEnum_ || !answer.isSpelledOut) continue;
      for (ConstantPair& pair : pairs_) {
        if (isOpen(pair)) pair.missingName = answer.nativeName;
      }
      return true;
    }
    return false;
  }

  /// Of several C enums, the one that has the most of the names is meant.
  std::vector<NamePair> pairWithinBest(std::span<const CScope* const> scopes) const {
    std::vector<NamePair> best;
    bool isTied = false;
    for (const CScope* scope : scopes) {
      std::vector<NamePair> found = pairWithinScope(names_, *scope);
      if (found.size() >= best.size()) isTied = found.size() == best.size();
      if (found.size() > best.size()) best = std::move(found);
    }
    return isTied ? std::vector<NamePair>() : best;
  }

  bool pairByPlaces() { return take(pairWithinBest(pairing_.evidence.enumsInPlacesOf(decl_))); }

  bool pairByScopeName() {
    const std::vector<NamePair> found = pairWithinBest(index_.scopesNamed(decl_.name));
    if (found.empty()) return false;
    const CScope& scope = *found.front().constant->scope;
    const bool isExact = withoutScopes(scope.name) == decl_.name;
    const bool isPlainlyMeant = isExact && 2 * found.size() > names_.size();
    if (scope.isInSystemHeader && !isBinding_ && !isPlainlyMeant) return false;
    return isExact ? take(found) : takeGuess(found);
  }

  /// `Shelf.Status` may have `SHELF_` for its prefix, and so may any enum of a binding of `shelf_open`.
  bool namesLibrary(std::string_view prefix) const {
    const std::string plain = plainName(prefix);
    const auto isSame = [&](std::string_view part) { return plainName(part) == plain; };
    return pairing_.evidence.libraryWords().contains(plain) || std::ranges::any_of(split(decl_.fullName, ".+"), isSame);
  }

  /// `wholeNames` is how many of the members need no prefix at all.
  bool pairByPrefix(std::size_t wholeNames) {
    constexpr std::size_t kVotesWithoutName = 4;
    std::vector<SharedPrefix> prefixes = prefixesSharedBy(names_, index_);
    if (prefixes.empty() || prefixes.front().pairs.size() <= wholeNames) return false;
    const std::size_t votes = prefixes.front().pairs.size();
    const bool isOnlyOne = prefixes.size() == 1;
    std::erase_if(prefixes, [&](const SharedPrefix& each) { return each.pairs.size() < votes; });
    const auto echoesName = [&](const SharedPrefix& each) { return prefixEchoesName(each.text, decl_); };
    if (std::ranges::any_of(prefixes, echoesName)) std::erase_if(prefixes, std::not_fn(echoesName));
    if (prefixes.size() != 1) return false;

    const SharedPrefix& prefix = prefixes.front();
    const bool isSystems = prefix.pairs.front().constant->isInSystemHeader;
    const bool isNamed =
        isSystems ? isBinding_ && votes > 1 && echoesName(prefix)
                  : (echoesName(prefix) && (votes > 1 || isBinding_)) || (namesLibrary(prefix.text) && votes > 1);
    const bool isEvident = isOnlyOne && votes >= kVotesWithoutName && pairing_.evidence.crosses(decl_);
    return (isNamed || isEvident) && takeGuess(prefix.pairs);
  }

  /// Beside `lua_type`, the `Nil` of an enum `LuaType` means `LUA_TNIL`, if most of its members are found that way.
  bool pairByInitials() {
    constexpr std::size_t kLeastVotes = 3;
    for (const std::string& letters : initialsOf(decl_)) {
      std::vector<NamePair> found;
      for (std::size_t i = 0; i < names_.size(); ++i) {
        if (const CConstant* constant = onlyOfLibrary(letters + plainName(names_[i]))) found.push_back({i, constant});
      }
      if (found.size() >= kLeastVotes && 2 * found.size() > names_.size()) return takeGuess(found);
    }
    return false;
  }

  /// Finds the one constant that has the first word of the library's functions, and then this plain name.
  const CConstant* onlyOfLibrary(const std::string& ending) const {
    std::vector<const CConstant*> found;
    for (const auto& [constant, start] : index_.endingWith(ending)) {
      if (!constant->isInSystemHeader &&
          pairing_.evidence.libraryWords().contains(plainName(constant->name.substr(0, start)))) {
        found.push_back(constant);
      }
    }
    return found.size() == 1 ? found.front() : nullptr;
  }

  /// Beside `shelf_open`, a `const int MaxItems` means `SHELF_MAX_ITEMS`.
  void pairByLibraryWords() {
    for (std::size_t i = 0; i < names_.size(); ++i) {
      if (!isOpen(pairs_[i]) || wordStartsOf(names_[i]).size() < 2) continue;
      pairs_[i].theirs = onlyOfLibrary(plainName(names_[i]));
    }
  }

  std::optional<Namesake> namesakeOf(std::size_t member, const std::string& lastWordOfOwner) const {
    const std::string_view name = names_[member];
    const CConstant* exact = index_.find(name);
    const CConstant* constant = exact != nullptr || wordStartsOf(name).size() < 2 ? exact : onlyWithPlainName(name);
    if (constant == nullptr || (exact == nullptr && !constant->value)) return std::nullopt;
    const NameShape shape = exact != nullptr ? shapeOfName(name) : NameShape::Compound;
    // X11 has both `KeyPress` and `KeyPressMask`, and `EventMask.KeyPress` may mean either.
    if (shape >= NameShape::Compound && !index_.withPlainName(plainName(name) + lastWordOfOwner).empty())
      return std::nullopt;
    return Namesake{{member, constant}, shape, exact != nullptr};
  }

  std::vector<Namesake> findNamesakes() const {
    const std::vector<std::string> words = wordsOfName(decl_.name);
    std::vector<Namesake> found;
    std::unordered_set<const CConstant*> spelledExactly;
    for (std::size_t i = 0; i < names_.size(); ++i) {
      const std::optional<Namesake> namesake = namesakeOf(i, words.empty() ? decl_.name : words.back());
      if (namesake) found.push_back(*namesake);
      if (namesake && namesake->isExact) spelledExactly.insert(namesake->pair.constant);
    }
    // Where the headers have only `XK_A`, that is not the partner of `XK_a` too.
    std::erase_if(found,
                  [&](const Namesake& each) { return !each.isExact && spelledExactly.contains(each.pair.constant); });
    countCompany(found);
    return found;
  }

  void countCompany(std::vector<Namesake>& namesakes) const {
    struct Count {
      std::size_t all = 0;
      std::size_t telling = 0;
    };
    std::unordered_map<std::string_view, Count> byFile;
    std::size_t telling = 0;
    for (const Namesake& each : namesakes) {
      Count& count = byFile[each.pair.constant->place.file];
      ++count.all;
      if (each.shape == NameShape::Everyday) continue;
      ++count.telling;
      ++telling;
    }
    for (Namesake& each : namesakes) {
      const Count count = byFile[each.pair.constant->place.file];
      const bool countsAll = each.shape != NameShape::Everyday && 2 * telling > names_.size();
      each.company = std::max(count.telling > 0 ? count.all : 0, countsAll ? telling : 0);
    }
  }

  bool isCredible(const Namesake& namesake) const {
    const bool isOfLibrary = !namesake.pair.constant->isInSystemHeader;
    const bool isAmongMany = namesake.company > 2 && (!isEnum_ || 2 * namesake.company > names_.size());
    switch (namesake.shape) {
      case NameShape::Prefixed: return true;
      case NameShape::Underscored: return isOfLibrary || isBinding_ || namesake.company > 1;
      case NameShape::Abbreviated:
        return isEnum_ ? isAmongMany || 2 * namesake.company > names_.size() + (isBinding_ || isOfLibrary ? 0 : 1)
                       : isOfLibrary || isBinding_ || namesake.company > 1;
      case NameShape::Compound:
        if (isEnum_) return isAmongMany || ((isBinding_ || isOfLibrary) && namesake.company == names_.size());
        return isAmongMany || (isOfLibrary && (isBinding_ || namesake.isExact || namesake.company > 1));
      case NameShape::Everyday: return isAmongMany && (isEnum_ || isBinding_ || isOfLibrary);
    }
    return false;
  }

  const TypeDecl& decl_;
  ConstantPairing& pairing_;
  const ConstantIndex& index_;
  bool isEnum_;
  bool isBinding_;
  /// These two have an entry for each member that is meant for the target.
  std::vector<ConstantPair> pairs_;
  std::vector<std::string_view> names_;
};

}  // namespace

std::vector<ConstantPair> pairConstants(const ConstantOwner& owner, ConstantPairing& pairing) {
  return OwnerPairing(owner, pairing).run();
}

}  // namespace clrlayout::native
