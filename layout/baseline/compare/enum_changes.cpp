#include "layout/baseline/compare/enum_changes.h"

#include <algorithm>
#include <unordered_map>

namespace clrlayout::baseline {

std::vector<Change> compareMembers(const EnumValues& before, const EnumValues& after) {
  if (before.members == after.members) return {};
  const auto had = before.index();
  const auto has = after.index();
  std::unordered_map<std::string_view, const EnumMember*> newByValue;
  for (const EnumMember& member : after.members) {
    if (!had.contains(member.name) && !member.value.empty()) newByValue.emplace(member.value, &member);
  }

  std::vector<Change> changes;
  for (const EnumMember& old : before.members) {
    if (const auto same = has.find(old.name); same != has.end()) {
      const EnumMember& now = *same->second;
      if (old.value.empty() || old.value == now.value) continue;
      changes.push_back({.kind = Change::Kind::MemberRenumbered,
                         .field = old.name,
                         .before = {.text = old.value},
                         .after = {.text = now.value},
                         .location = now.location});
    } else if (const auto heir = newByValue.find(old.value); heir != newByValue.end()) {
      changes.push_back({.kind = Change::Kind::MemberRenamed,
                         .field = heir->second->name,
                         .otherField = old.name,
                         .location = heir->second->location});
    } else {
      changes.push_back({.kind = Change::Kind::MemberRemoved, .field = old.name, .before = {.text = old.value}});
    }
  }
  std::ranges::stable_sort(changes, {}, &Change::kind);
  return changes;
}

}  // namespace clrlayout::baseline
