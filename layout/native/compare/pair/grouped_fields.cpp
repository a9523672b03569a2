// A binding may have a struct where C has loose fields or an anonymous member. The struct's own name then says nothing,
// but those of its fields do. It is paired with the C fields that they name, and then compared with those like any
// nested struct, so that a swap inside it is caught.
//
//     C#                        C
//     P at { int y, x; }        int x, y;                       `at` is paired with the slice { x, y }
//     U Anonymous { i, f }      union { int i; float f; };      and this with the whole union
//
// The names count if the struct lies on one of those fields. If it lies elsewhere, most of its names must agree, and
// either another field with a C name must be in its way, or nothing at all.

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "layout/native/compare/field_names.h"
#include "layout/native/compare/pair/name_pairing.h"
#include "layout/native/compare/verify/coverage.h"

namespace clrlayout::native {
namespace {

/// Structs that each hold the next one twice double their fields with every level, so the search stops here.
constexpr std::size_t kMostGroupedStructs = 200;

/// What the names inside one C# struct say.
struct GroupNames {
  std::size_t member = 0;
  /// The indexes of the C fields that they name.
  std::vector<std::size_t> natives;
  /// The least offset, in the struct, of a field with such a name.
  Bytes firstOffset = INT64_MAX;
  std::size_t unnamed = 0;
  /// Each field with such a name has the place and size of its C field.
  bool areInPlace = true;
  /// The structs that have been searched, and their offsets.
  std::set<std::pair<const ByteType*, Bytes>> searched;
};

class GroupedFields {
 public:
  explicit GroupedFields(NamePairing& pairing) : pairing_(pairing), cannotMatch_(pairing.cannotMatch()) {
    for (std::size_t i = 0; i < pairing.natives.size(); ++i) {
      const NamedSpot& native = pairing.natives[i];
      if (pairing.takenBy[i] || native.spot.field.role != FieldRole::Real) continue;
      free_[plainFieldName(native.name)].try_emplace(native.spot.field.offset, i);
    }
    free_.erase("");
    for (std::size_t i = 0; i < pairing.members.size(); ++i) {
      if (pairing.pairs.partners[i]) {
        noteNamed(i, pairing.pairs.partners[i]->spot);
      } else {
        unpaired_.add(pairing.ours(i).offset, pairing.ours(i).end());
      }
    }
  }

  void run() {
    std::vector<GroupNames> elsewhere;
    for (std::size_t i = 0; i < pairing_.members.size() && !free_.empty(); ++i) {
      const ByteField& ours = pairing_.ours(i);
      if (pairing_.pairs.partners[i] || !ours.type->isGroup() || ours.isArray) continue;
      GroupNames names{i};
      collect(*ours.type, 0, plainFieldName(pairing_.members[i].name), names);
      const bool isFramework = isFrameworkType(*pairing_.types.csharpSideOf(*ours.type).type);
      if (names.natives.empty() || (isFramework && (names.unnamed > 0 || names.natives.size() < 2))) continue;
      const auto isApart = [&](std::size_t native) { return !isNear(ours, pairing_.natives[native].spot); };
      const bool mostAgree = names.natives.size() > names.unnamed;
      if (!std::ranges::all_of(names.natives, isApart)) {
        const auto isDoubtful = [&](std::size_t native) { return isApart(native) || isInNamedUnionMember(native); };
        if (mostAgree || std::ranges::none_of(names.natives, isDoubtful)) pairGroup(names);
      } else if (mostAgree) {
        elsewhere.push_back(std::move(names));
      }
    }
    pairThoseElsewhere(elsewhere);
  }

 private:
  const ByteField& fieldOf(std::size_t native) const { return pairing_.natives[native].spot.field; }

  /// Tells whether a C# struct lies on a C field, or on the anonymous member that has it.
  bool isNear(const ByteField& ours, const Spot& spot) const {
    const ByteField& outermost = pairing_.pairs.theirs->fields[spot.route.front()];
    const ByteField& field = outermost.isAnonymous && spot.isInUnion ? outermost : spot.field;
    return field.offset < ours.end() && ours.offset < field.end();
  }

  /// A struct lies on all the members of a union at once, so that is no evidence for one of them.
  bool isInNamedUnionMember(std::size_t native) const {
    return native >= pairing_.outerCount && pairing_.natives[native].spot.isInUnion;
  }

  bool isFree(std::size_t native) const {
    const Spot& spot = pairing_.natives[native].spot;
    return !pairing_.takenBy[native] &&
           (spot.isInUnion || spot.field.isBits || !taken_.touches(spot.field.offset, spot.field.end()));
  }

  /// Of the C fields with a name, this gives the one nearest to an offset, if it is still free.
  std::optional<std::size_t> findFree(const std::string& name, Bytes offset) const {
    const auto named = free_.find(name);
    if (named == free_.end()) return std::nullopt;
    const std::map<Bytes, std::size_t>& places = named->second;
    auto nearest = places.lower_bound(offset);
    if (nearest == places.end() ||
        (nearest != places.begin() && offset - std::prev(nearest)->first < nearest->first - offset))
      --nearest;
    return isFree(nearest->second) ? std::optional(nearest->second) : std::nullopt;
  }

  void noteNamed(std::size_t member, const Spot& spot) {
    partnerRoutes_.insert(spot.route);
    const ByteField& theirs = spot.field;
    const ByteField& ours = pairing_.ours(member);
    if (!liesOn(ours, theirs)) misplaced_.add(ours.offset, ours.end());
    if (pairing_.pairs.ours->placement != Placement::Explicit) taken_.add(theirs.offset, theirs.end());
  }

  void collect(const ByteType& group, Bytes start, const std::string& prefix, GroupNames& names) const {
    const std::vector<Member>& parts = pairing_.types.csharpSideOf(group).members;
    if (names.searched.size() >= kMostGroupedStructs || !names.searched.emplace(&group, start).second) return;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const ByteField& part = group.fields[i];
      const std::string name = plainFieldName(parts[i].name);
      const Bytes offset = pairing_.ours(names.member).offset + start + part.offset;
      std::optional<std::size_t> found = findFree(prefix + name, offset);
      if (!found) found = findFree(name, offset);
      if (found) {
        names.natives.push_back(*found);
        const ByteField& theirs = fieldOf(*found);
        names.areInPlace &= theirs.isBits || (theirs.offset == offset && theirs.size == part.size);
        names.firstOffset = std::min(names.firstOffset, start + part.offset);
      } else if (part.type->isGroup() && !part.isArray && !isFrameworkType(*parts[i].nested) &&
                 part.type->fields.size() > 1) {
        collect(*part.type, start + part.offset, name, names);
      } else if (part.role != FieldRole::Filler) {
        ++names.unnamed;
      }
    }
  }

  void pairThoseElsewhere(const std::vector<GroupNames>& groups) {
    const auto areFree = [&](const GroupNames& names) {
      return std::ranges::all_of(names.natives, [&](std::size_t native) { return isFree(native); });
    };
    for (const GroupNames& names : groups) {
      if (areFree(names)) misplaced_.add(pairing_.ours(names.member).offset, pairing_.ours(names.member).end());
    }
    const auto isBlocked = [&](std::size_t native) {
      const ByteField& field = fieldOf(native);
      return misplaced_.touches(field.offset, field.end()) || !pairing_.covered.touches(field.offset, field.end());
    };

    for (const GroupNames& names : groups) {
      if (areFree(names) && (cannotMatch_ || std::ranges::any_of(names.natives, isBlocked))) pairGroup(names);
    }
  }

  /// Gives the least and the greatest index, in the group at this depth, of the fields that lead to the named ones.
  std::pair<std::size_t, std::size_t> rangeOf(const GroupNames& names, std::size_t depth) const {
    const auto indexOf = [&](std::size_t native) { return pairing_.natives[native].spot.route[depth]; };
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
      const auto liesDeeper = [&](std::size_t native) {
        return pairing_.natives[native].spot.route.size() > inner.route.size();
      };
      const bool holdsAll = first == last && std::ranges::all_of(names.natives, liesDeeper);
      if (holdsAll && field.size == ours.size) {
        // Fields that follow one another are more likely one member of a union than all of it.
        if (!field.type->isUnion() || ours.type->placement == Placement::Explicit) return inner;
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
    return isInside && leavesData && !unpaired_.touches(theirs.offset, ours.offset) &&
           !unpaired_.touches(ours.end(), theirs.end());
  }

  /// Takes the named fields, and their neighbours as far as the struct reaches and no other C# field is named after
  /// them.
  std::optional<Spot> sliceFor(const GroupNames& names, const Spot& holder) {
    const ByteField& ours = pairing_.ours(names.member);
    Bytes namedBegin = INT64_MAX;
    Bytes namedEnd = 0;
    for (const std::size_t native : names.natives) {
      namedBegin = std::min(namedBegin, fieldOf(native).offset);
      namedEnd = std::max(namedEnd, fieldOf(native).end());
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
    return slice ? slice : sliceBetween(names, holder, namedBegin, namedEnd);
  }

  /// Gives nothing if that would cut a field in two.
  std::optional<Spot> sliceBetween(const GroupNames& names, const Spot& holder, Bytes begin, Bytes end) {
    const ByteType& group = *holder.field.type;
    const Bytes base = holder.field.offset;
    auto [first, last] = rangeOf(names, holder.route.size());
    if (const auto met = fieldsBetween(group, begin - base, end - base); !group.isUnion() && !met.empty()) {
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

  void pairGroup(const GroupNames& names) {
    std::optional<Spot> spot = partnerOf(names);
    if (!spot) return;
    noteNamed(names.member, *spot);
    for (const std::size_t native : names.natives) pairing_.takenBy[native] = names.member;
    pairing_.pairs.partners[names.member] = Partner{*std::move(spot)};
  }

  NamePairing& pairing_;
  bool cannotMatch_;
  /// The indexes of the C fields that no C# field had at the start, by their plain names and their offsets.
  std::unordered_map<std::string, std::map<Bytes, std::size_t>> free_;
  /// The bytes of the C fields that have a C# field. With explicit offsets there are none, since fields may overlap.
  Coverage taken_;
  /// The bytes of the C# fields that do not lie where their names say.
  Coverage misplaced_;
  /// The bytes of the C# fields that had no partner at the start.
  Coverage unpaired_;
  std::set<Route> partnerRoutes_;
};

}  // namespace

void pairGroupedFields(NamePairing& pairing) {
  GroupedFields(pairing).run();
}

}  // namespace clrlayout::native
