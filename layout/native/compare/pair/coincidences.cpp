// Two fields of one name are meant for each other, however deep each lies, unless one of them is tied already. That is
// the rule, and this file has its exceptions: the ways in which a right binding comes by such a name.
//
//     C#                        C
//     uv { X, Y }, PosX, PosY   u, v, x, y                x has only been renamed, to PosX
//     bounds { Width }, Wide    area { w }, width         `bounds` has its twin, and a type that may serve elsewhere
//     h { Value }, Count        p, value                  a wrapper or a framework type serves anywhere
//     left, top, x              origin { x, y }, scroll   no other name from `origin` is used
//
// Even these are meant for each other if the C field's place is taken by a field that belongs elsewhere, as after a
// swap.

#include "layout/native/compare/pair/coincidences.h"

#include <algorithm>
#include <array>

#include "layout/native/compare/field_names.h"
#include "layout/support/lists.h"

namespace clrlayout::native {
namespace {

/// What the only field of a handle or another wrapper is usually called.
constexpr auto kWrappedNames = std::to_array<std::string_view>({"value", "handle", "pointer", "ptr", "data", "id"});

bool shareBytes(const ByteField& a, const ByteField& b) {
  return a.offset < b.end() && b.offset < a.end();
}

/// Tells whether `longer` has all the words of `name`, as `PosX` has those of `x`.
bool hasWordsOf(std::string_view longer, std::string_view name) {
  const std::vector<std::string> words = wordsOfField(name);
  const std::vector<std::string> all = wordsOfField(longer);
  return all.size() > words.size() && !std::ranges::search(all, words).empty() &&
         plainFieldName(longer).find(plainFieldName(name)) != std::string::npos;
}

}  // namespace

Coincidences::Coincidences(const NamePairing& pairing, const OpenFields& open, const std::vector<LooseField>& loose)
    : pairing_(pairing), open_(open), loose_(loose), cannotMatch_(pairing.cannotMatch()) {
  for (std::size_t i = 0; i < pairing.members.size(); ++i) {
    const ByteField& ours = pairing.ours(i);
    if (ours.role != FieldRole::Filler) real_.add(ours.offset, ours.end());
    const std::optional<Partner>& partner = pairing.pairs.partners[i];
    if (!partner) continue;
    tied_.insert(partner->spot.route);
    if (!liesOn(ours, partner->spot.field)) misplaced_.add(ours.offset, ours.end());
  }
  for (std::size_t i = 0; i < loose.size(); ++i) {
    const LooseField& ours = loose[i];
    byPlace_.emplace(std::pair(ours.field.offset, ours.field.size), i);
    if (ours.tie && !ours.isOneOfSeveral) noteTie(open[*ours.tie]);
    if (ours.field.role == FieldRole::Filler) continue;
    const NamesakesByOffset& namesakes = open.called(plainFieldName(ours.name));
    // So many are enough to tell, and a struct may have thousands of one name.
    constexpr int kMostTries = 32;
    int tries = 0;
    const bool isStray = !ours.tie && std::ranges::any_of(namesakes, [&](const auto& each) {
      return open[each.second.field].claim == OpenField::Claim::None || ++tries == kMostTries;
    });
    if (isStray && !namesakes.contains(ours.field.offset)) misplaced_.add(ours.field.offset, ours.field.end());
    if (!ours.holder) continue;
    Share& share = shares_[*ours.holder];
    ++share.all;
    share.hasTie |= ours.tie.has_value();
    share.named += ours.tie || isStray ? 1 : 0;
  }
}

bool Coincidences::isMeantFor(std::size_t index, const Namesake& namesake) const {
  const LooseField& ours = loose_[index];
  const OpenField& theirs = open_[namesake.field];
  const ByteField& field = theirs.spot.field;
  if (ours.field.role == FieldRole::Filler)
    return namesake.likeness != Likeness::Stem && isFillerMeantFor(ours, theirs);
  if (liesOn(ours.field, field)) {
    // A struct may be named after the first of the numbers that it stands for.
    const bool isStruct = ours.field.type->fields.size() > 1 && !ours.field.isArray;
    return !isStruct || field.type->isGroup() || ours.field.size <= field.size;
  }
  if (namesake.likeness >= Likeness::PathToStem || isBlocked(ours, field)) return true;
  if (namesake.likeness == Likeness::Stem) return false;
  // Where a mismatch is certain, places say little. A wrong guess then costs only a wrong explanation.
  if (cannotMatch_ && !ours.holder) return true;
  if (cannotMatch_ && !shareBytes(loose_[*ours.holder].field, field)) {
    const Share share = shares_.at(*ours.holder);
    return 2 * share.named > share.all;
  }
  return !mayBeChance(ours, theirs);
}

/// Many structs have a `pad`, so a filler means another only where the two are near, or their neighbours are tied.
bool Coincidences::isFillerMeantFor(const LooseField& ours, const OpenField& theirs) const {
  const ByteField& field = theirs.spot.field;
  const Spot parent = parentOf(theirs);
  // One that gives a union its size is often declared as only what the binding's member leaves of it.
  const bool isRestOfUnion =
      parent.field.type->isUnion() && ours.field.offset > field.offset && ours.field.end() == field.end();
  if (isRestOfUnion) return false;
  const bool isOuter = parent.route.empty();
  const bool isOnlyOne = open_.called(plainFieldName(ours.name)).size() == 1;
  const bool hasTiedNeighbour = !isOuter && hasTieIn(parent);
  const bool isNear = isOuter ? ours.holder && shareBytes(loose_[*ours.holder].field, field)
                              : parent.field.offset <= ours.field.offset && ours.field.offset <= parent.field.end();
  if (hasTiedNeighbour) return isOnlyOne || (isNear && (!theirs.spot.isInUnion || shareBytes(ours.field, field)));
  // It may stand for the whole struct that has its namesake.
  const bool coversParent = ours.field.offset <= parent.field.offset && parent.field.end() <= ours.field.end();
  return isNear && (!coversParent || ours.field.isOverlaid) && (isOnlyOne || !theirs.spot.isInUnion);
}

/// A field in C's padding has nothing else to stand for.
bool Coincidences::mayBeChance(const LooseField& ours, const OpenField& theirs) const {
  if (fieldsBetween(*pairing_.pairs.theirs, ours.field.offset, ours.field.end()).empty()) return false;
  return isOnlyRenamed(ours, theirs) || isKeptInside(ours, theirs) || isInUntouchedStruct(ours, theirs);
}

/// Tells whether either field has a counterpart in its own place, whose name is longer by some words.
bool Coincidences::isOnlyRenamed(const LooseField& ours, const OpenField& theirs) const {
  const ByteField& field = theirs.spot.field;
  const auto [first, last] = byPlace_.equal_range({field.offset, field.size});
  return std::any_of(first, last,
                     [&](const auto& each) {
                       return !loose_[each.second].tie && hasWordsOf(loose_[each.second].name, theirs.name);
                     }) ||
         std::ranges::any_of(open_.under(ours.field),
                             [&](std::size_t other) { return hasWordsOf(open_[other].name, ours.name); });
}

/// Tells whether either field is in a struct that has a counterpart in its own place, and the other lies outside that.
bool Coincidences::isKeptInside(const LooseField& ours, const OpenField& theirs) const {
  for (auto holder = ours.holder; holder; holder = loose_[*holder].holder) {
    const ByteField& group = loose_[*holder].field;
    const bool isWrapper =
        holder == ours.holder && group.type->fields.size() == 1 && contains(kWrappedNames, plainFieldName(ours.name));
    if (!shareBytes(group, theirs.spot.field) && (isWrapper || servesAnyPlace(group))) return true;
  }
  for (auto holder = theirs.holder; holder; holder = open_[*holder].holder) {
    const ByteField& group = open_[*holder].spot.field;
    const auto [first, last] = byPlace_.equal_range({group.offset, group.size});
    const auto standsForIt = [&](const auto& each) {
      const ByteField& field = loose_[each.second].field;
      return field.isArray || field.type->isGroup();
    };
    if (!shareBytes(group, ours.field) && !hasTieIn(open_[*holder].spot) && std::any_of(first, last, standsForIt))
      return true;
  }
  return false;
}

/// Tells whether a C# struct may have been written for another use than this one.
bool Coincidences::servesAnyPlace(const ByteField& group) const {
  if (isFrameworkType(*pairing_.types.csharpSideOf(*group.type).type)) return true;
  return std::ranges::any_of(open_.under(group), [&](std::size_t index) {
    const ByteField& theirs = open_[index].spot.field;
    return !theirs.isArray && theirs.type->fields.size() == group.type->fields.size() &&
           theirs.type->isUnion() == group.type->overlaysFields;
  });
}

/// Tells whether the C field is in a named struct from which the binding takes no other name, while the C# field has
/// a C field outside that to lie on.
bool Coincidences::isInUntouchedStruct(const LooseField& ours, const OpenField& theirs) const {
  if (!theirs.holder) return false;
  const Spot& holder = open_[*theirs.holder].spot;
  if (holder.field.type->isUnion() || holder.field.type->fields.size() < 2 || hasTieIn(holder)) return false;
  if (ours.holder && !(holder.isInUnion && shares_.at(*ours.holder).hasTie)) return false;
  return std::ranges::any_of(open_.under(ours.field), [&](std::size_t other) {
    return !open_[other].spot.field.isBits && !leadsThrough(open_[other].spot.route, holder.route);
  });
}

/// Tells whether the place of a C field is taken by a C# field that belongs elsewhere. For a struct that has mostly C
/// names, it is enough that nothing real is there.
bool Coincidences::isBlocked(const LooseField& ours, const ByteField& theirs) const {
  const bool isTaken = misplaced_.touches(theirs.offset, theirs.end());
  if (!ours.holder) return isTaken;
  const Share share = shares_.at(*ours.holder);
  return 2 * share.named > share.all && (isTaken || !real_.touches(theirs.offset, theirs.end()));
}

bool Coincidences::hasTieIn(const Spot& group) const {
  const auto next = tied_.upper_bound(group.route);
  return next != tied_.end() && leadsThrough(*next, group.route);
}

Spot Coincidences::parentOf(const OpenField& theirs) const {
  const Route& route = theirs.spot.route;
  return Spot::around(*pairing_.pairs.theirs).follow({route.begin(), route.end() - 1});
}

}  // namespace clrlayout::native
