// A binding may group its fields in another way than C does, so a name counts at any depth on both sides. Inner names
// repeat, as the `x` of two points does. So each C# field first claims the namesake that it agrees with in place and
// size. One that is left over is then tied to the nearest namesake that is left over too, which makes a mismatch.
// Against `struct { struct Point min, max; }`:
//
//     int x, y, MaxX, MaxY        all agree: x with min.x, and MaxX with max.x
//     P low { x, y }; int y, x    the fields of `low` claim those of min, so the other two are tied to those of max
//
// coincidences.cpp says when such a name agrees only by chance.

#include <algorithm>
#include <cstdlib>
#include <set>
#include <tuple>
#include <utility>

#include "layout/native/compare/field_names.h"
#include "layout/native/compare/pair/coincidences.h"

namespace clrlayout::native {
namespace {

using Claim = OpenField::Claim;

class InnerNames {
 public:
  InnerNames(NamePairing& pairing, OpenFields& open) : pairing_(pairing), open_(open) {
    for (std::size_t i = 0; i < pairing.members.size(); ++i) {
      const ByteField& field = pairing.ours(i);
      insides_.add(field.offset + 1, field.end());
      if (!pairing.agreesWithPartner(i)) loose_.push_back({i, pairing.members[i].name, field});
    }
  }

  std::vector<LooseField> run() && {
    for (std::size_t depth = 0, begin = 0; begin < loose_.size(); ++depth) {
      const std::size_t end = loose_.size();
      // A name that spells out the path can mean only one field, so it chooses first.
      for (const Likeness least : {Likeness::PathToStem, Likeness::Stem}) {
        for (std::size_t i = begin; i < end; ++i) tieInPlace(i, least);
      }
      for (std::size_t i = begin; i < end; ++i) {
        if (!loose_[i].field.type->isGroup() || !isFree(i) || depth == kDeepest) continue;
        loose_[i].field.isArray ? tieByElements(i) : addInside(i);
      }
      begin = end;
    }
    Coincidences coincidences(pairing_, open_, loose_);
    for (const bool ofFillers : {false, true}) {
      for (std::size_t i = 0; i < loose_.size(); ++i) {
        if ((loose_[i].field.role == FieldRole::Filler) == ofFillers && isFree(i)) tieElsewhere(i, coincidences);
      }
    }
    return std::move(loose_);
  }

 private:
  /// The names below so many structs that all have names of their own are left to the comparisons of those structs.
  static constexpr std::size_t kDeepest = 6;
  /// A union may have thousands of members with one name, and so many are tried on each side of a C# field.
  static constexpr int kMostNamesakes = 64;

  bool isFree(std::size_t index) const {
    const LooseField& ours = loose_[index];
    return !ours.tie && (ours.holder ? isFree(*ours.holder) : !pairing_.pairs.partners[ours.member]);
  }

  /// Lists the C fields around a C# field that it may be named after. Inside a struct, `pos.x` is also C's `pos_x`.
  std::vector<Namesake> namesakesOf(const LooseField& ours) const {
    std::vector<Namesake> found;
    const auto addAll = [&](const std::string& name, Likeness least) {
      const NamesakesByOffset& all = open_.called(name);
      auto each = all.lower_bound(ours.field.offset);
      int before = 0;
      for (; before < kMostNamesakes && each != all.begin(); ++before) --each;
      for (int left = before + kMostNamesakes; left > 0 && each != all.end(); --left, ++each) {
        const auto [field, likeness] = each->second;
        if (!ours.holder || likeness != Likeness::Stem) found.push_back({field, std::max(likeness, least)});
      }
    };
    const std::string name = plainFieldName(ours.name);
    addAll(name, Likeness::Stem);
    if (ours.holder) addAll(plainFieldName(loose_[*ours.holder].name) + name, Likeness::Path);
    return found;
  }

  void addInside(std::size_t holder) {
    const ByteField outer = loose_[holder].field;
    if (loose_.size() >= pairing_.members.size() + pairing_.mostInnerFields()) return;
    // In unions of unions, one struct is met at one offset in a number of ways that doubles with each level.
    if (!opened_.emplace(loose_[holder].member, outer.type, outer.offset).second) return;
    const CSharpSide& side = pairing_.types.csharpSideOf(*outer.type);
    const std::size_t first = loose_.size();
    for (std::size_t i = 0; i < side.members.size(); ++i) {
      LooseField& inner =
          loose_.emplace_back(LooseField{loose_[holder].member, side.members[i].name, outer.type->fields[i], holder});
      inner.field.offset += outer.offset;
    }
    // A Vector4 may stand for `x, y, w, h`, but not for `w, x, y, z`: its names count only if C has them all.
    const auto lacksNamesake = [&](const LooseField& inner) { return namesakesOf(inner).empty(); };
    const std::span<const LooseField> added = std::span(loose_).subspan(first);
    if (isFrameworkType(*side.type) && (added.size() < 2 || std::ranges::any_of(added, lacksNamesake))) {
      loose_.resize(first);
    }
  }

  /// An array of structs is meant for the C array in its place whose elements have the most of its elements' names.
  void tieByElements(std::size_t index) {
    const ByteField& ours = loose_[index].field;
    const CSharpSide& side = pairing_.types.csharpSideOf(*ours.type);
    if (isFrameworkType(*side.type)) return;
    std::set<std::string> names;
    for (const Member& member : side.members) names.insert(plainFieldName(member.name));
    std::optional<std::size_t> best;
    std::tuple<std::ptrdiff_t, bool, bool> bestRank;
    for (const std::size_t other : open_.startingAt(ours.offset)) {
      const Spot& spot = open_[other].spot;
      if (!spot.field.isArray || !spot.field.type->isGroup() || open_[other].claim != Claim::None) continue;
      // Outside a union, elements of one size are compared anyway, and C# may divide them among several arrays.
      if (!spot.isInUnion && spot.field.type->size == ours.type->size) continue;
      const auto isNamed = [&](const NamedSpot& each) {
        return each.spot.field.role == FieldRole::Real && names.contains(plainFieldName(each.name));
      };
      const std::tuple rank(
          std::ranges::count_if(namedSpotsOf(pairing_.types, spot, pairing_.mostInnerFields()), isNamed),
          spot.field.size == ours.size, spot.field.count == ours.count);
      if (std::get<0>(rank) == 0 || (best && rank <= bestRank)) continue;
      best = other;
      bestRank = rank;
    }
    if (best) tie(index, {*best}, false);
  }

  void tieInPlace(std::size_t index, Likeness least) {
    const LooseField& ours = loose_[index];
    if (ours.tie) return;
    const auto rankOf = [&](const Namesake& each) {
      const ByteType& type = *open_[each.field].spot.field.type;
      return std::tuple(
          type.isGroup() == ours.field.type->isGroup() && type.holdsFloats == ours.field.type->holdsFloats,
          open_[each.field].claim < Claim::Sure, each.likeness);
    };
    std::vector<Namesake> agreeing = namesakesOf(ours);
    const bool isNumber = !ours.field.isArray && ours.field.type->fields.size() <= 1;
    std::erase_if(agreeing, [&](const Namesake& each) {
      const ByteField& theirs = open_[each.field].spot.field;
      return each.likeness < least || !liesOn(ours.field, theirs) ||
             (theirs.isBits ? !isNumber : theirs.size != ours.field.size);
    });
    if (agreeing.empty()) return;
    const Namesake best = *std::ranges::max_element(agreeing, {}, [&](const Namesake& each) {
      return std::pair(rankOf(each), open_[each.field].claim == Claim::None);
    });
    const OpenField& theirs = open_[best.field];
    if (!ours.holder && pairing_.pairs.partners[ours.member] && !mayGiveUpPartner(ours.member, best)) return;
    // Between members of a union that have one type, the choice makes no difference to this field.
    const auto holderTypeOf = [&](const OpenField& field) {
      return field.holder ? open_[*field.holder].spot.field.type : nullptr;
    };
    const bool hasRival = std::ranges::any_of(agreeing, [&](const Namesake& each) {
      return holderTypeOf(open_[each.field]) != holderTypeOf(theirs) && rankOf(each) == rankOf(best);
    });
    loose_[index].hasDouble = std::ranges::any_of(
        agreeing, [&](const Namesake& each) { return each.field != best.field && rankOf(each) == rankOf(best); });
    tie(index, best,
        hasRival || theirs.claim >= Claim::Sure || (ours.field.role == FieldRole::Filler && theirs.spot.isInUnion));
  }

  /// A field that has the name of an outer one too gives that up only for an inner one that suits it in every way.
  bool mayGiveUpPartner(std::size_t member, const Namesake& namesake) const {
    const OpenField& inner = open_[namesake.field];
    const bool isOtherKind = inner.spot.field.type->holdsPointers && !pairing_.ours(member).type->holdsPointers;
    if (namesake.likeness == Likeness::Stem || inner.claim >= Claim::Sure || isOtherKind) return false;
    const ByteField& outer = pairing_.pairs.partners[member]->spot.field;
    const OpenField* outermost = &inner;
    while (outermost->holder) outermost = &open_[*outermost->holder];
    const ByteField& around = outermost->spot.field;
    const bool isDeclaredInPlace =
        !insides_.touches(around.offset, around.offset + 1) && !insides_.touches(around.end(), around.end() + 1);
    return pairing_.ours(member).role != FieldRole::Filler && isDeclaredInPlace &&
           pairing_.covered.touches(outer.offset, outer.end());
  }

  void tieElsewhere(std::size_t index, Coincidences& coincidences) {
    const LooseField& ours = loose_[index];
    std::vector<Namesake> namesakes = namesakesOf(ours);
    std::erase_if(namesakes, [&](const Namesake& each) {
      return open_[each.field].claim > (each.likeness == Likeness::Path ? Claim::Sure : Claim::None);
    });
    std::ranges::stable_sort(namesakes, {}, [&](const Namesake& each) {
      return std::abs(open_[each.field].spot.field.offset - ours.field.offset);
    });
    for (const Namesake& each : namesakes) {
      const OpenField& theirs = open_[each.field];
      if (coincidences.isMeantFor(index, each)) {
        coincidences.noteTie(theirs);
        return tie(index, each, false);
      }
      if (liesOn(ours.field, theirs.spot.field)) return;
    }
  }

  void tie(std::size_t index, const Namesake& namesake, bool isOneOfSeveral) {
    LooseField& ours = loose_[index];
    ours.tie = namesake.field;
    ours.spellsPath = namesake.likeness >= Likeness::PathToStem;
    ours.isOneOfSeveral = isOneOfSeveral;
    const Claim ifAlone = namesake.likeness == Likeness::Path ? Claim::Final : Claim::Sure;
    open_.claim(namesake.field, isOneOfSeveral ? Claim::Likely : ifAlone);
    if (ours.holder) return;
    pairing_.pairs.partners[ours.member] =
        Partner{.spot = open_[namesake.field].spot, .isOneOfSeveral = isOneOfSeveral};
  }

  NamePairing& pairing_;
  OpenFields& open_;
  std::vector<LooseField> loose_;
  /// The structs whose fields are listed, by the outer field that they are in and their offsets.
  std::set<std::tuple<std::size_t, const ByteType*, Bytes>> opened_;
  /// The offsets that fall inside a C# field.
  Coverage insides_;
};

}  // namespace

std::vector<LooseField> pairInnerNames(NamePairing& pairing, OpenFields& open) {
  return InnerNames(pairing, open).run();
}

}  // namespace clrlayout::native
