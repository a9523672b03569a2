// A binding may have a struct where C has loose fields or an anonymous member. The struct's own name then says nothing,
// but those of its fields do. It is paired with the C fields that they name, and then compared with those like any
// nested struct, so that a swap inside it is caught.
//
//     C#                        C
//     P at { int y, x; }        int x, y;                       `at` is paired with the slice { x, y }
//     U Anonymous { i, f }      union { int i; float f; };      and this with the whole union
//
// The names count if the struct lies on one of those fields. If it lies elsewhere, most of its names must agree, and
// another field with a C name must be in its way.

#include <algorithm>
#include <unordered_map>

#include "layout/native/compare/field_names.h"
#include "layout/native/compare/pair/name_pairing.h"
#include "layout/native/compare/verify/coverage.h"

namespace clrlayout::native {
namespace {

/// Structs that each hold the next one twice double their fields with every level, so the search stops here.
constexpr std::size_t kMostGroupedFields = 2000;

/// What the names inside one C# struct say.
struct GroupNames {
  std::size_t member = 0;
  /// The indexes of the C fields that they name.
  std::vector<std::size_t> natives;
  /// The least offset, in the struct, of a field with such a name.
  Bytes firstOffset = INT64_MAX;
  std::size_t unnamed = 0;
  std::size_t visited = 0;
};

class GroupedFields {
 public:
  explicit GroupedFields(NamePairing& pairing) : pairing_(pairing) {
    for (std::size_t i = 0; i < pairing.natives.size(); ++i) {
      const NamedSpot& native = pairing.natives[i];
      if (!pairing.takenBy[i] && native.spot.field.role == FieldRole::Real)
        free_.try_emplace(plainFieldName(native.name), i);
    }
    free_.erase("");
    for (std::size_t i = 0; i < pairing.members.size(); ++i) {
      if (pairing.pairs.partners[i]) noteNamed(i, pairing.pairs.partners[i]->spot.field);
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
      const auto isApart = [&](std::size_t native) {
        return fieldOf(native).end() <= ours.offset || ours.end() <= fieldOf(native).offset;
      };
      const bool mostAgree = names.natives.size() > names.unnamed;
      if (!std::ranges::all_of(names.natives, isApart)) {
        if (mostAgree || std::ranges::none_of(names.natives, isApart)) pairGroup(names);
      } else if (mostAgree) {
        elsewhere.push_back(std::move(names));
      }
    }
    pairThoseElsewhere(elsewhere);
  }

 private:
  const ByteField& fieldOf(std::size_t native) const { return pairing_.natives[native].spot.field; }

  void noteNamed(std::size_t member, const ByteField& theirs) {
    const ByteField& ours = pairing_.ours(member);
    if (!liesOn(ours, theirs)) misplaced_.add(ours.offset, ours.end());
    if (pairing_.pairs.ours->placement != Placement::Explicit) taken_.add(theirs.offset, theirs.end());
  }

  void collect(const ByteType& group, Bytes start, const std::string& prefix, GroupNames& names) const {
    const std::vector<Member>& parts = pairing_.types.csharpSideOf(group).members;
    for (std::size_t i = 0; i < parts.size() && ++names.visited < kMostGroupedFields; ++i) {
      const ByteField& part = group.fields[i];
      const std::string name = plainFieldName(parts[i].name);
      auto found = free_.find(prefix + name);
      if (found == free_.end()) found = free_.find(name);
      if (found != free_.end() && !pairing_.takenBy[found->second]) {
        names.natives.push_back(found->second);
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
    const auto isFree = [&](std::size_t native) { return !pairing_.takenBy[native]; };
    const auto areFree = [&](const GroupNames& names) { return std::ranges::all_of(names.natives, isFree); };
    for (const GroupNames& names : groups) {
      if (areFree(names)) misplaced_.add(pairing_.ours(names.member).offset, pairing_.ours(names.member).end());
    }
    const auto isBlocked = [&](std::size_t native) {
      return misplaced_.touches(fieldOf(native).offset, fieldOf(native).end());
    };
    const bool cannotMatch = pairing_.cannotMatch();
    for (const GroupNames& names : groups) {
      if (areFree(names) && (cannotMatch || std::ranges::any_of(names.natives, isBlocked))) pairGroup(names);
    }
  }

  /// Gives the least and the greatest index, in the group at this depth, of the fields that lead to the named ones.
  std::pair<std::size_t, std::size_t> rangeOf(const GroupNames& names, std::size_t depth) const {
    const auto indexOf = [&](std::size_t native) { return pairing_.natives[native].spot.route[depth]; };
    const auto [first, last] = std::ranges::minmax(names.natives, {}, indexOf);
    return {indexOf(first), indexOf(last)};
  }

  /// Goes into anonymous members for as long as one holds all the named fields and has room for the struct.
  std::optional<Spot> partnerOf(const GroupNames& names) {
    const Bytes size = pairing_.ours(names.member).size;
    Spot holder = Spot::around(*pairing_.pairs.theirs);
    for (;;) {
      const auto [first, last] = rangeOf(names, holder.route.size());
      Spot inner = holder.child(first);
      if (first != last || !inner.field.isAnonymous || inner.field.size < size) return sliceFor(names, holder);
      if (inner.field.size == size) return inner;
      holder = std::move(inner);
    }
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
    if (slice || (begin == ours.offset && end == ours.end())) return slice;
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
    noteNamed(names.member, spot->field);
    for (const std::size_t native : names.natives) pairing_.takenBy[native] = names.member;
    pairing_.pairs.partners[names.member] = Partner{*std::move(spot)};
  }

  NamePairing& pairing_;
  /// The indexes of the C fields that no C# field had at the start, by their plain names.
  std::unordered_map<std::string, std::size_t> free_;
  /// The bytes of the C fields that have a C# field. With explicit offsets there are none, since fields may overlap.
  Coverage taken_;
  /// The bytes of the C# fields that do not lie where their names say.
  Coverage misplaced_;
};

}  // namespace

void pairGroupedFields(NamePairing& pairing) {
  GroupedFields(pairing).run();
}

}  // namespace clrlayout::native
