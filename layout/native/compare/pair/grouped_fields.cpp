// A binding may have a struct where C has loose fields or an anonymous member. The struct's own name then says nothing,
// but those of its fields do. It is paired with the C fields that they name, and then compared with those like any
// nested struct, so that a swap inside it is caught.
//
//     C#                        C
//     P at { int y, x; }        int x, y;                       `at` is paired with the slice { x, y }
//     U Anonymous { i, f }      union { int i; float f; };      and this with the whole union

#include <algorithm>
#include <map>
#include <set>

#include "layout/native/compare/pair/loose_fields.h"

namespace clrlayout::native {
namespace {

/// What the names inside one C# struct say.
struct GroupNames {
  std::size_t member = 0;
  /// The C fields that they name.
  std::vector<const Spot*> natives;
  /// The least offset, in the struct, of a field with such a name.
  Bytes firstOffset = INT64_MAX;
  /// Each field with such a name has the place and size of its C field.
  bool areInPlace = true;
  /// It has fields without such a name.
  bool hasOthers = false;
  /// It is a union, or holds one.
  bool hasOverlays = false;
  /// The names of the C structs around the fields are needed to find them again.
  bool spellsPaths = false;
};

class GroupedFields {
 public:
  explicit GroupedFields(NamePairing& pairing) : pairing_(pairing), cannotMatch_(pairing.cannotMatch()) {
    for (std::size_t i = 0; i < pairing.members.size(); ++i) {
      if (pairing.pairs.partners[i]) {
        noteNamed(pairing.pairs.partners[i]->spot);
      } else {
        unpaired_.insert(pairing.ours(i).offset);
      }
    }
  }

  void pairGroup(const GroupNames& names) {
    std::optional<Spot> spot = partnerOf(names);
    if (!spot) return;
    noteNamed(*spot);
    pairing_.pairs.partners[names.member] = Partner{*std::move(spot)};
  }

 private:
  void noteNamed(const Spot& spot) {
    partnerRoutes_.insert(spot.route);
    if (pairing_.pairs.ours->placement != Placement::Explicit) taken_.add(spot.field.offset, spot.field.end());
  }

  /// Gives the least and the greatest index, in the group at this depth, of the fields that lead to the named ones.
  std::pair<std::size_t, std::size_t> rangeOf(const GroupNames& names, std::size_t depth) const {
    const auto indexOf = [&](const Spot* native) { return native->route[depth]; };
    const auto [first, last] = std::ranges::minmax(names.natives, {}, indexOf);
    return {indexOf(first), indexOf(last)};
  }

  /// Goes into the C structs and unions for as long as one holds all the named fields and has room for the C# struct.
  std::optional<Spot> partnerOf(const GroupNames& names) {
    const ByteField& ours = pairing_.ours(names.member);
    std::optional<Spot> sameSize;
    for (Spot holder = Spot::around(*pairing_.pairs.theirs);;) {
      const auto [first, last] = rangeOf(names, holder.route.size());
      Spot inner = holder.child(first);
      const ByteField& field = inner.field;
      const auto liesDeeper = [&](const Spot* native) { return native->route.size() > inner.route.size(); };
      const bool holdsAll =
          first == last && (field.isAnonymous || !names.spellsPaths) && std::ranges::all_of(names.natives, liesDeeper);
      if (holdsAll && field.size == ours.size) {
        // The other fields of a C# union may be meant for any member of the outermost C union.
        if (sameSize && names.hasOverlays && names.hasOthers) return sameSize;
        if (!field.type->isUnion()) return inner;
        sameSize = inner;
      } else if (sameSize) {
        return sameSize;
      } else if (holdsAll && isMeantForAllOf(names, inner)) {
        return inner;
      } else if (!holdsAll || field.size < ours.size) {
        return sliceFor(names, holder);
      }
      holder = std::move(inner);
    }
  }

  /// Tells whether a C# struct is meant for all of a C struct, although their sizes differ. That is so if it has most
  /// of its names, and no other C# field is there for the rest.
  bool isMeantForAllOf(const GroupNames& names, const Spot& spot) const {
    const ByteField& ours = pairing_.ours(names.member);
    const ByteField& theirs = spot.field;
    const auto partner = partnerRoutes_.lower_bound(spot.route);
    if (theirs.type->isUnion() || (partner != partnerRoutes_.end() && leadsThrough(*partner, spot.route))) return false;
    if (cannotMatch_ && !theirs.isAnonymous) return 2 * names.natives.size() > theirs.type->fields.size();
    const bool isInside = theirs.offset <= ours.offset && ours.end() <= theirs.end();
    const bool leavesData = hasDataBetween(theirs, 0, ours.offset - theirs.offset) ||
                            hasDataBetween(theirs, ours.end() - theirs.offset, theirs.size);
    return isInside && leavesData && !hasUnpairedWithin(theirs.offset, ours.offset) &&
           !hasUnpairedWithin(ours.end(), theirs.end());
  }

  /// Tells whether a C# field without a partner begins between two offsets.
  bool hasUnpairedWithin(Bytes begin, Bytes end) const {
    const auto next = unpaired_.lower_bound(begin);
    return next != unpaired_.end() && *next < end;
  }

  /// Takes the named fields, and their neighbours as far as the struct reaches and no other C# field is named after
  /// them.
  std::optional<Spot> sliceFor(const GroupNames& names, const Spot& holder) {
    const ByteField& ours = pairing_.ours(names.member);
    Bytes namedBegin = INT64_MAX;
    Bytes namedEnd = 0;
    for (const Spot* native : names.natives) {
      namedBegin = std::min(namedBegin, native->field.offset);
      namedEnd = std::max(namedEnd, native->field.end());
    }
    Bytes begin = namedBegin - names.firstOffset;
    if (begin < holder.field.offset || taken_.touches(begin, namedBegin)) begin = namedBegin;
    const Bytes end =
        std::max(namedEnd, std::min({begin + ours.size, holder.field.end(), taken_.nextCovered(namedEnd)}));
    std::optional<Spot> slice = sliceBetween(names, holder, begin, end);
    // A struct that is in its place may well end inside an array. It then has to fit without names.
    if (slice || names.areInPlace) return slice;
    const bool liesAround = ours.offset <= namedBegin && namedEnd <= ours.end();
    if (liesAround) slice = sliceBetween(names, holder, ours.offset, ours.end());
    if (!slice) slice = sliceBetween(names, holder, namedBegin, namedEnd);
    if (slice) return slice;
    // A name is out of place, which must not pass, so the slice takes whole the fields that it would cut.
    const auto [first, last] = rangeOf(names, holder.route.size());
    Bytes wholeEnd = 0;
    for (std::size_t i = first; i <= last; ++i) wholeEnd = std::max(wholeEnd, holder.child(i).field.end());
    return sliceBetween(names, holder, holder.child(first).field.offset, wholeEnd);
  }

  /// Gives nothing if that would cut a field in two.
  std::optional<Spot> sliceBetween(const GroupNames& names, const Spot& holder, Bytes begin, Bytes end) {
    const ByteType& group = *holder.field.type;
    const Bytes base = holder.field.offset;
    auto [first, last] = rangeOf(names, holder.route.size());
    std::vector<std::size_t> met = fieldsBetween(group, begin - base, end - base);
    if (group.isUnion()) {
      // Further members count only where C# fields without C names may be meant for them.
      std::erase_if(met, [&](std::size_t index) { return !names.hasOthers || base + group.fields[index].end() > end; });
    }
    if (!met.empty()) {
      first = std::min(first, met.front());
      last = std::max(last, met.back());
    }
    const bool isCut = base + group.fields[first].offset < begin || base + group.fields[last].end() > end;
    if (isCut || begin < base || end > holder.field.end()) return std::nullopt;
    Spot slice = holder.child(first);
    const ByteType& type = pairing_.types.sliceOf(group, first, last, begin - base, end - begin);
    const bool isLast = group.fields[last].isLast;
    slice.field = {.type = &type, .offset = begin, .size = type.size, .alignment = type.alignment, .isLast = isLast};
    slice.isAtEnd = holder.isAtEnd && isLast;
    return slice;
  }

  NamePairing& pairing_;
  bool cannotMatch_;
  /// The bytes of the C fields that have a C# field. With explicit offsets there are none, since fields may overlap.
  Coverage taken_;
  /// The offsets of the C# fields that had no partner at the start.
  std::set<Bytes> unpaired_;
  std::set<Route> partnerRoutes_;
};

}  // namespace

void pairGroupedFields(NamePairing& pairing, const OpenFields& open, std::span<const LooseField> loose) {
  std::map<std::size_t, GroupNames> groups;
  std::set<std::optional<std::size_t>> holders;
  // One name that can mean only one C field decides between the members of a union that have one type.
  std::set<std::size_t> decided;
  for (const LooseField& ours : loose) {
    holders.insert(ours.holder);
    if (ours.tie && !ours.isOneOfSeveral && !ours.hasDouble) decided.insert(ours.member);
  }
  for (std::size_t i = 0; i < loose.size(); ++i) {
    const LooseField& ours = loose[i];
    if (!ours.holder || pairing.pairs.partners[ours.member]) continue;
    GroupNames& names = groups.try_emplace(ours.member, GroupNames{ours.member}).first->second;
    names.hasOverlays |= ours.field.isOverlaid;
    if (!ours.tie || ours.isOneOfSeveral || (ours.hasDouble && decided.contains(ours.member))) {
      names.hasOthers |= !holders.contains(i);
      continue;
    }
    const Spot& theirs = open[*ours.tie].spot;
    names.natives.push_back(&theirs);
    names.spellsPaths |= ours.spellsPath;
    names.firstOffset = std::min(names.firstOffset, ours.field.offset - pairing.ours(ours.member).offset);
    names.areInPlace &=
        liesOn(ours.field, theirs.field) && (theirs.field.isBits || theirs.field.size == ours.field.size);
  }
  if (groups.empty()) return;
  GroupedFields grouped(pairing);
  // The structs that are in their places go first, and so bound the slices of the others.
  for (const bool areInPlace : {true, false}) {
    for (const auto& [member, names] : groups) {
      if (!names.natives.empty() && names.areInPlace == areInPlace) grouped.pairGroup(names);
    }
  }
}

}  // namespace clrlayout::native
