#include "layout/native/export/cs/selection.h"

#include <algorithm>
#include <array>

#include "layout/support/limits.h"
#include "layout/support/text.h"

namespace clrlayout::native::cs {
namespace {

/// `Mesh` means `gfx::Mesh` too.
bool isMeantBy(std::string_view pattern, std::string_view name) {
  const std::size_t colon = name.rfind(':');
  return matchesGlob(pattern, name) || (colon != std::string_view::npos && pattern == name.substr(colon + 1));
}

class Selector {
 public:
  Selector(const Unit& unit, OwnHeaders& own) : unit_(unit), own_(own) {
    for (const CName& name : unit.names) {
      if (name.isTypedef) noteTypedef(name);
    }
  }

  Selection run(std::span<const std::string> wanted) && {
    for (const std::string& pattern : wanted) {
      if (want(pattern)) selection_.found.push_back(pattern);
    }
    if (wanted.empty()) wantOwnTypes();
    while (!pending_.empty()) {
      const auto [type, isHeld] = pending_.back();
      pending_.pop_back();
      follow(*type, isHeld);
    }
    for (SelectedType& each : selection_.types) giveName(each);
    std::erase_if(selection_.types,
                  [](const SelectedType& each) { return each.record != nullptr && each.name.empty(); });
    return std::move(selection_);
  }

 private:
  /// The typedef that is declared with a type names it, and else the first. A system's type is not named after a
  /// typedef of the user's.
  void noteTypedef(const CName& alias) {
    const CType& type = *alias.type;
    const Record* behind = type.pointee != nullptr ? type.pointee->record : type.isArray ? type.record : nullptr;
    if (behind != nullptr && behind->name.empty()) indirectAliases_.try_emplace(behind, &alias);
    if (declarationOf(type) == nullptr || type.isArray) return;
    const std::string& tag = type.record != nullptr ? type.record->name : type.enumeration->name;
    const bool isSystems = type.record != nullptr ? type.record->isInSystemHeader : type.enumeration->isInSystemHeader;
    if (alias.name == tag) {
      aliases_[declarationOf(type)] = &alias;
    } else if (!isSystems && !type.isConst) {
      aliases_.try_emplace(declarationOf(type), &alias);
    }
  }

  void giveName(SelectedType& type) const {
    const void* declaration = declarationOf(type);
    type.name = type.record != nullptr ? type.record->name : type.enumeration->name;
    if (const auto alias = aliases_.find(declaration); alias != aliases_.end()) {
      type.alias = alias->second;
      type.name = type.alias->name;
    } else if (const auto indirect = indirectAliases_.find(declaration); indirect != indirectAliases_.end()) {
      type.name = indirect->second->name + "_struct";
    }
  }

  void wantOwnTypes() {
    for (const Record& record : unit_.records) {
      const bool hasName = !record.name.empty() || indirectAliases_.contains(&record);
      if (hasName && own_.has(record.place, record.isInSystemHeader)) add(record);
    }
    for (const CScope& scope : unit_.scopes) {
      if (own_.has(scope.place, scope.isInSystemHeader)) add(scope);
    }
  }

  /// As in C, a bare name means a typedef before a tag. A glob means both, but none of the system's.
  bool want(std::string_view pattern) {
    const std::vector<std::string_view> words = split(pattern, " ");
    if (words.size() == 2 && (words[0] == "struct" || words[0] == "union" || words[0] == "enum" || words[0] == "class"))
      return wantTags(words[1]);
    const bool hasTypedef = wantTypedefs(pattern);
    return (hasTypedef && !isGlob(pattern)) || wantTags(pattern) || hasTypedef;
  }

  static bool isGlob(std::string_view pattern) { return pattern.find_first_of("*?") != std::string_view::npos; }

  bool means(std::string_view pattern, const auto& declared) {
    return !declared.name.empty() && isMeantBy(pattern, declared.name) &&
           (!isGlob(pattern) || !declared.isInSystemHeader || own_.has(declared.place, true));
  }

  bool wantTypedefs(std::string_view pattern) {
    bool isFound = false;
    for (const CName& name : unit_.names) {
      const CType& type = name.type->pointee != nullptr ? *name.type->pointee : *name.type;
      if (!name.isTypedef || declarationOf(type) == nullptr || !means(pattern, name)) continue;
      isFound = true;
      pending_.emplace_back(&type, true);
      if (!isGlob(pattern) && &type == name.type && !type.isArray) aliases_[declarationOf(type)] = &name;
    }
    return isFound;
  }

  bool wantTags(std::string_view pattern) {
    bool isFound = false;
    for (const CName& name : unit_.names) {
      if (name.isTypedef || name.type->record == nullptr || !means(pattern, name)) continue;
      isFound = true;
      add(*name.type->record);
    }
    for (const CScope& scope : unit_.scopes) {
      if (scope.size == 0 || !means(pattern, scope)) continue;
      isFound = true;
      add(scope);
    }
    return isFound;
  }

  /// A struct behind a pointer is not held. It is declared all the same if it is opaque, since that takes one line.
  void follow(const CType& type, bool isHeld) {
    if (!followed_[isHeld ? 1 : 0].insert(&type).second) return;
    if (type.record != nullptr && (isHeld || !type.record->isComplete)) add(*type.record);
    if (type.enumeration != nullptr) add(*type.enumeration);
    if (type.pointee != nullptr) pending_.emplace_back(type.pointee, false);
    if (type.signature == nullptr) return;
    pending_.emplace_back(type.signature->result, true);
    for (const CType* parameter : type.signature->parameters) {
      if (!parameter->isVaList) pending_.emplace_back(parameter, true);
    }
  }

  void add(const Record& record) {
    if (!added_.insert(&record).second) return;
    selection_.types.push_back({.record = &record, .isOwn = own_.hasOutright(record.place, record.isInSystemHeader)});
    if (!whyNotExported(record).empty()) return;
    for (const CField& field : record.fields) pending_.emplace_back(field.type, true);
  }

  void add(const CScope& scope) {
    if (scope.size == 0 || (scope.name.empty() && scope.members.empty()) || !added_.insert(&scope).second) return;
    selection_.types.push_back({.enumeration = &scope, .isOwn = own_.hasOutright(scope.place, scope.isInSystemHeader)});
  }

  const Unit& unit_;
  OwnHeaders& own_;
  std::unordered_map<const void*, const CName*> aliases_;
  /// For a struct without a name, a typedef of a pointer to it or of an array of it.
  std::unordered_map<const void*, const CName*> indirectAliases_;
  std::unordered_set<const void*> added_;
  /// The types that were followed behind a pointer, and those that were followed as held.
  std::array<std::unordered_set<const CType*>, 2> followed_;
  std::vector<std::pair<const CType*, bool>> pending_;
  Selection selection_;
};

}  // namespace

Selection selectTypes(const Unit& unit, std::span<const std::string> wanted, OwnHeaders& own) {
  return Selector(unit, own).run(wanted);
}

std::string whyNotExported(const Record& record) {
  if (!record.whyUncertain.empty()) return record.whyUncertain;
  if (record.isDynamic || record.isNonTrivial) return "it is a C++ class, which cannot be copied as plain bytes";
  // In C#, each array on the way is a struct too.
  return record.depth > limits::kDependencyDepth / 4 ? "it nests too deeply" : "";
}

}  // namespace clrlayout::native::cs
