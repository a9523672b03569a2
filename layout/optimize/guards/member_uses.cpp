#include "layout/optimize/guards/member_uses.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "layout/optimize/guards/implied_names.h"
#include "layout/optimize/guards/name_lookup.h"
#include "layout/support/lists.h"

namespace clrlayout::optimize {
namespace {

constexpr auto kImplicitlyUsedNames =
    std::to_array<std::string_view>({kIndexerName, kConversionName, "GetEnumerator", "GetAsyncEnumerator", "Current",
                                     "GetAwaiter", "GetResult", "Deconstruct"});

}  // namespace

void MemberUses::NameQueue::restart() {
  seen_.clear();
  waiting_.clear();
}

void MemberUses::NameQueue::add(std::span<const Name> names) {
  for (const Name name : names) {
    if (seen_.insert(name)) waiting_.push_back(name);
  }
}

Name MemberUses::NameQueue::take() {
  const Name name = waiting_.back();
  waiting_.pop_back();
  return name;
}

MemberUses::MemberUses(const DeclarationTable& table)
    : types_(table.nameCount()),
      memberNames_(table.nameCount()),
      known_(table.all().size()),
      queue_(table.nameCount()) {
  for (const std::string_view text : kImplicitlyUsedNames) {
    if (const std::optional<Name> name = table.findName(text)) implicitlyUsedNames_.push_back(*name);
  }
  NumberSet importedTypes(table.nameCount());
  for (const Declaration* each : table.all()) {
    if (each->isTypeOrAlias()) addType(*each, table);
    if (each->kind != Declaration::Kind::StaticImport) continue;
    for (const Name name : each->mentions) importedTypes.insert(name);
  }
  const std::optional<Name> constructor = table.findName(kConstructorName);
  for (const Declaration* each : table.all()) {
    if (each->kind != Declaration::Kind::Member || each->parent == nullptr) continue;
    addMember(*each);
    const bool isConstructor = constructor && contains(each->names, *constructor);
    if (each->takesAnyType && !each->isPrivate && !isConstructor) addToBaseTypes(*each);
    if (!each->isExtension && !importedTypes.contains(each->parent->names.front())) continue;
    for (const Name name : each->names) addNamedMember(kAlwaysInView, name, *each);
  }
}

MemberUses::TypeInView& MemberUses::typeCalled(Name name) {
  if (!types_[name]) types_[name] = std::make_unique<TypeInView>();
  return *types_[name];
}

void MemberUses::addType(const Declaration& type, const DeclarationTable& table) {
  TypeInView& inView = typeCalled(type.names.front());
  // One name over the limit stops a search as well as a thousand do.
  for (const Name name : type.headMentions) {
    if (inView.leadsTo.size() <= kMostInView) addOnce(inView.leadsTo, name);
  }
  for (const PlacedName& base : type.baseTypes) {
    if (!isHarmlessBaseType(table.textOf(base.name))) addOnce(inView.baseTypes, base.name);
  }
}

void MemberUses::addNamedMember(Name type, Name name, const Declaration& member) {
  const std::uint32_t number = namedMemberKeys_.add(ScopedName{type, name}.asNumber());
  if (number == namedMembers_.size()) namedMembers_.emplace_back();
  namedMembers_[number].push_back(&member);
  memberNames_.insert(name);
}

void MemberUses::addMember(const Declaration& member) {
  const Name type = member.parent->names.front();
  for (const Name name : member.names) {
    if (contains(implicitlyUsedNames_, name)) {
      typeCalled(type).implicitMembers.push_back(&member);
    } else {
      addNamedMember(type, name, member);
    }
  }
}

/// A call through an interface or a base class may run this member. That matters only if it works on any type, since
/// its head is otherwise the same as that of the member which is called.
void MemberUses::addToBaseTypes(const Declaration& member) {
  queue_.restart();
  queue_.add(typeCalled(member.parent->names.front()).baseTypes);
  while (!queue_.empty()) {
    const Name base = queue_.take();
    for (const Name name : member.names) addNamedMember(base, name, member);
    queue_.add(typeCalled(base).baseTypes);
  }
}

const MemberUses::Members& MemberUses::of(const Declaration& user) {
  std::optional<Members>& known = known_[user.number];
  return known ? *known : known.emplace(find(user));
}

MemberUses::Members MemberUses::find(const Declaration& user) {
  MemberList used;
  NameQueue& inView = queue_;
  std::size_t countInView = 0;
  const auto use = [&](const MemberList& members) {
    countInView += members.size();
    if (countInView > kMostInView) return;
    for (const Declaration* member : members) {
      if (member->isPrivate && member->outermostType != user.outermostType) continue;
      used.push_back(member);
      inView.add(member->headMentions);
    }
  };
  std::vector<Name> memberNames;
  memberNames.reserve(user.mentions.size());
  std::ranges::copy_if(user.mentions, std::back_inserter(memberNames),
                       [&](Name name) { return memberNames_.contains(name); });
  const auto useNamed = [&](Name type) {
    for (const Name name : memberNames) {
      if (const auto number = namedMemberKeys_.find(ScopedName{type, name}.asNumber())) use(namedMembers_[*number]);
    }
  };

  inView.restart();
  inView.add(user.mentions);
  inView.add(std::array{user.outermostType});
  for (const Declaration* type = user.parent; type != nullptr; type = type->parent) inView.add(type->names);
  useNamed(kAlwaysInView);
  while (!inView.empty() && countInView <= kMostInView) {
    const Name name = inView.take();
    const TypeInView* type = types_[name].get();
    if (type == nullptr) continue;
    countInView += type->leadsTo.size();
    if (countInView > kMostInView) break;
    inView.add(type->leadsTo);
    use(type->implicitMembers);
    useNamed(name);
  }
  if (countInView > kMostInView) return std::nullopt;
  return used;
}

}  // namespace clrlayout::optimize
