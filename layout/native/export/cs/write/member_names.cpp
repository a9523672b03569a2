#include "layout/native/export/cs/write/member_names.h"

#include <map>

#include "layout/native/compare/field_names.h"

namespace clrlayout::native::cs {
namespace {

std::string stemFor(MemberPlan::Kind kind) {
  switch (kind) {
    case MemberPlan::Kind::BitStorage: return "_bits";
    case MemberPlan::Kind::Padding: return "_pad";
    case MemberPlan::Kind::Aligner: return "_align";
    case MemberPlan::Kind::Anonymous: return "Anonymous";
    default: return {};
  }
}

void takeFieldNames(const Record& record, Scope& plainNames, std::unordered_set<const Record*>& visited) {
  if (!visited.insert(&record).second) return;
  for (const CField& field : record.fields) {
    plainNames.take(plainName(field.name));
    plainNames.take(plainFieldName(field.name));
    if (field.type->record != nullptr) takeFieldNames(*field.type->record, plainNames, visited);
  }
}

}  // namespace

std::vector<const MemberPlan*> namedMembersOf(const StructPlan& layout) {
  std::vector<const MemberPlan*> members;
  for (const MemberPlan& member : layout.members) {
    if (stemFor(member.kind).empty()) members.push_back(&member);
    if (member.kind == MemberPlan::Kind::Anonymous)
      std::ranges::copy(namedMembersOf(*member.element.nested), std::back_inserter(members));
  }
  return members;
}

MemberNames::MemberNames(const StructPlan& layout, const std::string& structName) {
  Scope scope;
  scope.take(structName);

  const std::vector<const MemberPlan*> named = namedMembersOf(layout);
  for (const MemberPlan* member : named) {
    const std::string& name = member->fields.front()->name;

    if (identifierFor(name) == name && scope.take(name)) names_[member] = name;
  }
  std::unordered_set<const MemberPlan*> ownMembers;
  for (const MemberPlan& member : layout.members) ownMembers.insert(&member);
  for (const MemberPlan* member : named) {
    std::string& name = names_[member];
    if (name.empty()) name = scope.claim(identifierFor(member->fields.front()->name));
    // A property keeps the names of its accessors from other members.
    const bool isProperty = !member->takesRoom() || !ownMembers.contains(member);
    while (isProperty && (scope.has("get_" + name) || scope.has("set_" + name))) name = scope.claim(name);
  }
  if (std::ranges::all_of(layout.members, [](const MemberPlan& member) { return stemFor(member.kind).empty(); }))
    return;
  // A reader, and `crosscheck`, would take `_pad0` for C's `pad0`, even for that of a struct inside this one.
  Scope plainNames;
  plainNames.take(plainName(structName));
  std::unordered_set<const Record*> visited;
  takeFieldNames(*layout.records.front(), plainNames, visited);
  std::map<MemberPlan::Kind, int> totals;
  std::map<MemberPlan::Kind, int> numbers;
  for (const MemberPlan& member : layout.members) ++totals[member.kind];
  for (const MemberPlan& member : layout.members) {
    const std::string stem = stemFor(member.kind);
    if (stem.empty()) continue;
    int& number = ++numbers[member.kind];
    std::string name = totals[member.kind] == 1 ? stem : stem + std::to_string(number);
    while (!plainNames.take(plainName(name)) || scope.has(name)) name = stem + std::to_string(++number);
    names_[&member] = name;
  }
}

}  // namespace clrlayout::native::cs
