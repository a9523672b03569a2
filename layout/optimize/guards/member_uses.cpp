#include "layout/optimize/guards/member_uses.h"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "layout/support/lists.h"

namespace clrlayout::optimize {
namespace {

/// Hands out each name that is added, once.
class NameQueue {
 public:
  void add(std::span<const std::string_view> names) {
    for (const std::string_view name : names) {
      if (seen_.insert(name).second) waiting_.push_back(name);
    }
  }

  bool empty() const { return waiting_.empty(); }

  std::string_view take() {
    const std::string_view name = waiting_.back();
    waiting_.pop_back();
    return name;
  }

 private:
  std::unordered_set<std::string_view> seen_;
  std::vector<std::string_view> waiting_;
};

}  // namespace

MemberUses::MemberUses(Declarations all) {
  std::unordered_set<std::string_view> importedTypes;
  for (const Declaration* each : all) {
    if (each->kind == Declaration::Kind::StaticImport)
      importedTypes.insert(each->mentions.begin(), each->mentions.end());
    if (!each->isTypeOrAlias()) continue;
    TypeInView& type = types_[each->names.front()];
    // One name over the limit stops a search as well as a thousand do.
    for (const std::string_view name : each->headMentions) {
      if (type.leadsTo.size() <= kMostInView) addOnce(type.leadsTo, name);
    }
    for (const PlacedName& base : each->baseTypes) {
      if (!isHarmlessBaseType(base.text)) addOnce(type.baseTypes, base.text);
    }
  }
  for (const Declaration* each : all) {
    if (each->kind != Declaration::Kind::Member || each->parent == nullptr) continue;
    addMember(*each);
    if (each->takesAnyType && !each->isPrivate && !contains(each->names, kConstructorName)) addToBaseTypes(*each);
    if (!each->isExtension && !importedTypes.contains(each->parent->names.front())) continue;
    for (const std::string_view name : each->names) alwaysInView_[name].push_back(each);
  }
}

void MemberUses::addMember(const Declaration& member) {
  TypeInView& type = types_[member.parent->names.front()];
  for (const std::string_view name : member.names) {
    (contains(kImplicitlyUsedNames, name) ? type.implicitMembers : type.members[name]).push_back(&member);
  }
}

/// A call through an interface or a base class may run this member. That matters only if it works on any type, since
/// its head is otherwise the same as that of the member which is called.
void MemberUses::addToBaseTypes(const Declaration& member) {
  NameQueue bases;
  bases.add(types_[member.parent->names.front()].baseTypes);
  while (!bases.empty()) {
    TypeInView& base = types_[bases.take()];
    for (const std::string_view name : member.names) base.members[name].push_back(&member);
    bases.add(base.baseTypes);
  }
}

const MemberUses::Members& MemberUses::of(const Declaration& user) {
  const auto [known, isNew] = known_.try_emplace(&user);
  if (isNew) known->second = find(user);
  return known->second;
}

MemberUses::Members MemberUses::find(const Declaration& user) const {
  std::vector<const Declaration*> used;
  NameQueue inView;
  std::size_t countInView = 0;
  const auto use = [&](const std::vector<const Declaration*>& members) {
    countInView += members.size();
    if (countInView > kMostInView) return;
    for (const Declaration* member : members) {
      if (member->isPrivate && member->outermostType != user.outermostType) continue;
      used.push_back(member);
      inView.add(member->headMentions);
    }
  };
  const auto useNamed = [&](const MembersByName& members) {
    for (const std::string_view name : user.mentions) {
      if (const auto named = members.find(name); named != members.end()) use(named->second);
    }
  };

  inView.add(user.mentions);
  inView.add(std::array{user.outermostType});
  for (const Declaration* type = user.parent; type != nullptr; type = type->parent) inView.add(type->names);
  useNamed(alwaysInView_);
  while (!inView.empty() && countInView <= kMostInView) {
    const auto type = types_.find(inView.take());
    if (type == types_.end()) continue;
    countInView += type->second.leadsTo.size();
    if (countInView > kMostInView) break;
    inView.add(type->second.leadsTo);
    use(type->second.implicitMembers);
    useNamed(type->second.members);
  }
  if (countInView > kMostInView) return std::nullopt;
  return used;
}

}  // namespace clrlayout::optimize
