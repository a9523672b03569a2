#include "layout/native/compare/field_names.h"

#include <algorithm>
#include <unordered_map>

#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

using Spelling = std::string (*)(std::string_view);

std::string exactName(std::string_view name) {
  return std::string(name);
}

/// In `union { struct { int mode : 16, flags : 16; } parts; int mode; }`, a short called `mode` means the inner one.
bool meansInnerField(const Member& member, const PlacedField& native, std::span<const PlacedField> natives) {
  if (!native.isInUnion || member.size() == native.field->size) return false;
  return std::ranges::any_of(natives, [&](const PlacedField& other) {
    const Record* record = other.field->type->record;
    return other.isInUnion && other.offset == native.offset && record != nullptr &&
           std::ranges::count(record->fields, native.field->name, &CField::name) > 0;
  });
}

/// Pairs the members and C fields that have no partner yet, where a spelling belongs to one field on each side.
void pairBySpelling(std::span<const Member> members, Spelling ofMember, std::span<const PlacedField> natives,
                    Spelling ofNative, Partners& partners) {
  struct Holders {
    std::vector<std::size_t> members;
    std::vector<std::size_t> natives;
  };
  std::unordered_map<std::string, Holders> byName;
  std::vector<bool> isTaken(natives.size());
  for (std::size_t i = 0; i < members.size(); ++i) {
    if (partners[i]) {
      isTaken[*partners[i]] = true;
    } else {
      byName[ofMember(members[i].name)].members.push_back(i);
    }
  }
  if (byName.empty()) return;
  for (std::size_t i = 0; i < natives.size(); ++i) {
    if (!isTaken[i]) byName[ofNative(natives[i].field->name)].natives.push_back(i);
  }
  for (const auto& [name, holders] : byName) {
    if (holders.members.size() != 1 || holders.natives.size() != 1) continue;
    const Member& member = members[holders.members.front()];
    const PlacedField& native = natives[holders.natives.front()];
    // Each side numbers its padding in its own way, so two fields called `pad1` are partners only in the same place.
    if (isFillerName(member.name) && member.form != Form::Float &&
        (member.offset != native.offset || member.size() != native.field->size)) {
      continue;
    }
    if (!meansInnerField(member, native, natives)) partners[holders.members.front()] = holders.natives.front();
  }
}

}  // namespace

std::string plainName(std::string_view name) {
  std::string plain = toLower(name);
  std::erase(plain, '_');
  return plain;
}

std::string plainFieldName(std::string_view name) {
  return plainName(name.starts_with("m_") ? name.substr(2) : name);
}

std::string stemOfField(std::string_view name) {
  constexpr std::size_t kLongestPrefix = 5;
  const std::size_t start = name.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  return plainName(start <= kLongestPrefix ? name.substr(start) : name);
}

bool isFillerName(std::string_view name) {
  const std::string lower = toLower(name);
  const auto holds = [&](std::string_view word) { return lower.find(word) != std::string::npos; };
  if (std::ranges::any_of(std::array{"padding", "reserved", "unused", "filler", "opaque"}, holds)) return true;
  return std::ranges::any_of(split(lower, "_0123456789"), [&](std::string_view word) {
    return (word == "align" && name.starts_with('_')) || word == "pad" || word == "spare" || word == "dummy" ||
           word == "rsvd";
  });
}

bool hasChosenNames(const TypeLayout& type, LayoutView view) {
  const TypeDecl* decl = type.type->decl;
  return decl != nullptr && !decl->assembly->isFramework && layoutIn(type, view)->repeat == 1;
}

Partners partnersByName(std::span<const Member> members, std::span<const PlacedField> natives) {
  Partners partners(members.size());
  pairBySpelling(members, exactName, natives, exactName, partners);
  pairBySpelling(members, plainFieldName, natives, plainFieldName, partners);
  // A stem can be a coincidence, so stems count only where dropping prefixes is the binding's habit.
  Partners withStems = partners;
  pairBySpelling(members, plainFieldName, natives, stemOfField, withStems);
  const auto unpaired = [](const Partners& some) { return std::ranges::count(some, std::optional<std::size_t>()); };
  const bool isHabit = unpaired(partners) - unpaired(withStems) >= std::max<std::ptrdiff_t>(2, unpaired(withStems));
  return isHabit ? withStems : partners;
}

}  // namespace clrlayout::native
