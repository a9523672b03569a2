// Inner names repeat, as the `x` of two points does, and one may agree by chance. So a C# field is paired with the
// inner field of its name that it lies on. With one that lies elsewhere it is paired only on more evidence. Against
// `struct { struct Point origin; int scroll; }`:
//
//     int y, x, scroll       y is paired with origin.y: it lies in `origin`, and x is in its way
//     int a, b, OriginX      OriginX is paired with origin.x, since it spells out the whole path
//     int left, top, x       x is not paired: it lies outside `origin`, and no other field has a name from there

#include <algorithm>
#include <cstdlib>
#include <set>
#include <tuple>
#include <unordered_map>

#include "layout/native/compare/field_names.h"
#include "layout/native/compare/pair/name_pairing.h"
#include "layout/native/compare/verify/coverage.h"

namespace clrlayout::native {
namespace {

class InnerNames {
 public:
  /// Structs that each hold the next one twice double their inner fields with every level, so only so many are listed.
  InnerNames(NamePairing& pairing, NumberedRuns& runs)
      : pairing_(pairing), runs_(runs), most_(2000 + 16 * pairing.members.size()) {
    for (std::size_t i = 0; i < pairing.natives.size(); ++i) {
      const std::optional<std::size_t> member = pairing.takenBy[i];
      if (member && (pairing.ours(*member).type->isGroup() || agreesWithPartner(*member))) continue;
      addFieldsOf(pairing.natives[i], pairing.natives[i].spot.field, "");
    }
    for (const ByteField& field : pairing.pairs.ours->fields) insides_.add(field.offset + 1, field.end());
  }

  void run() {
    std::vector<std::size_t> elsewhere;
    std::vector<std::size_t> fillers;
    for (std::size_t i = 0; i < pairing_.members.size() && !fields_.empty(); ++i) {
      if (agreesWithPartner(i) || namesakesOf(i).empty()) continue;
      if (pairing_.ours(i).role == FieldRole::Filler) {
        if (!pairing_.pairs.partners[i]) fillers.push_back(i);
        continue;
      }
      if (pairInPlace(i) || pairing_.pairs.partners[i]) continue;
      elsewhere.push_back(i);
      misplaced_.insert(pairing_.ours(i).offset);
    }
    cannotMatch_ = pairing_.cannotMatch();
    for (const std::size_t member : elsewhere) pairElsewhere(member);
    for (const std::size_t member : fillers) pairFiller(member);
    // A C# struct may gather what is left.
    for (const InnerField& inner : fields_) {
      // The members of a union often share names, and lie in one place, so there only a name of its own says anything.
      if (inner.isTaken || (inner.spot.isInUnion && byName_.at(plainFieldName(inner.name)).size() > 1)) continue;
      pairing_.natives.push_back({inner.name, inner.spot});
      pairing_.takenBy.emplace_back();
    }
  }

 private:
  struct InnerField {
    std::string_view name;
    Spot spot;
    /// The field that holds it directly, and the outermost one.
    ByteField parent;
    ByteField outermost;
    /// This is the same for the fields of one parent.
    std::size_t family = 0;
    bool isTaken = false;
  };

  /// How much of an inner field's name a C# field has, from the weakest evidence to the strongest.
  enum class Likeness : std::uint8_t { Stem, Name, PathToStem, Path };

  struct Namesake {
    std::size_t field = 0;
    Likeness likeness = Likeness::Name;
  };

  bool agreesWithPartner(std::size_t member) const {
    const std::optional<Partner>& partner = pairing_.pairs.partners[member];
    const ByteField& ours = pairing_.ours(member);
    return partner && liesOn(ours, partner->spot.field) &&
           (partner->spot.field.isBits || ours.size == partner->spot.field.size);
  }

  /// Lists each inner field under every name that the binding may have for it: `box.max.x` as "x", "maxx" and
  /// "boxmaxx".
  void addFieldsOf(const NamedSpot& parent, const ByteField& outermost, const std::string& path) {
    const ByteField& holder = parent.spot.field;
    if (!holder.type->isGroup() || holder.isArray || fields_.size() >= most_) return;
    const std::string parentName = plainFieldName(parent.name);
    const std::size_t family = fields_.size();
    // Members of a union that have one type differ only in their own names, so the deeper ones are listed once.
    const bool isNew = listed_.emplace(holder.type, holder.offset).second;
    for (const NamedSpot& inner : namedSpotsOf(pairing_.types, parent.spot, most_ - fields_.size())) {
      const std::string name = plainFieldName(inner.name);
      const auto addName = [&](const std::string& spelling, Likeness likeness) {
        byName_[spelling].push_back({fields_.size(), likeness});
        if (inner.spot.field.isArray) runs_.pairWith(spelling, inner.spot, true);
      };
      addName(name, Likeness::Name);
      addName(parentName + name, Likeness::Path);
      if (!path.empty()) addName(std::string(path).append(parentName).append(name), Likeness::Path);
      if (const std::string stem = stemOfField(inner.name); stem != name && !stem.empty()) {
        addName(stem, Likeness::Stem);
        addName(parentName + stem, Likeness::PathToStem);
      }
      fields_.push_back({inner.name, inner.spot, holder, outermost, family});
      if (isNew) addFieldsOf(inner, outermost, path + parentName);
    }
  }

  std::span<const Namesake> namesakesOf(std::size_t member) const {
    const auto found = byName_.find(plainFieldName(pairing_.members[member].name));
    return found != byName_.end() ? found->second : std::span<const Namesake>();
  }

  /// A struct that is named after a number, or a number that fills the parent, may be meant for more than the field
  /// that it is named after.
  static bool mayStandForNeighbours(const ByteField& ours, const InnerField& inner) {
    const ByteField& parent = inner.parent;
    const bool fillsParent = ours.offset == parent.offset && ours.size == parent.size && !parent.type->isUnion();
    return !ours.isArray && (ours.type->isGroup() ? !inner.spot.field.type->isGroup() : fillsParent);
  }

  /// Returns false if the member lies on no inner field of its name.
  bool pairInPlace(std::size_t member) {
    const ByteField& ours = pairing_.ours(member);
    InnerField* found = nullptr;
    std::tuple<bool, bool, Likeness> best;
    for (const Namesake& each : namesakesOf(member)) {
      InnerField& inner = fields_[each.field];
      const std::tuple rank(inner.spot.field.size == ours.size, !inner.isTaken, each.likeness);
      if (!liesOn(ours, inner.spot.field) || (found != nullptr && rank <= best)) continue;
      found = &inner;
      best = rank;
    }
    if (found == nullptr) return false;
    const ByteField& theirs = found->spot.field;
    if (pairing_.pairs.partners[member]) {
      // It has the name of an outer field too, which it gives up only for an inner one that suits it in every way.
      const bool isDeclaredInPlace = !insides_.touches(found->outermost.offset, found->outermost.offset + 1) &&
                                     !insides_.touches(found->outermost.end(), found->outermost.end() + 1);
      const ByteField& outer = pairing_.pairs.partners[member]->spot.field;
      const bool leavesGap = !pairing_.covered.touches(outer.offset, outer.end());
      if (isDeclaredInPlace && !leavesGap && (theirs.isBits || ours.size == theirs.size)) take(member, *found);
    } else if (ours.size <= theirs.size || theirs.isBits || !mayStandForNeighbours(ours, *found)) {
      take(member, *found);
    }
    return true;
  }

  bool isConfirmed(const ByteField& ours, const Namesake& namesake) const {
    const InnerField& inner = fields_[namesake.field];
    if (namesake.likeness >= Likeness::PathToStem) return true;
    const Bytes offset = inner.spot.field.offset;
    if (offset != ours.offset && misplaced_.contains(offset)) return true;
    const bool isInParent = inner.parent.offset <= ours.offset && ours.end() <= inner.parent.end();
    return namesake.likeness == Likeness::Name &&
           (cannotMatch_ || takenFamilies_.contains(inner.family) || (isInParent && !inner.spot.isInUnion));
  }

  void pairElsewhere(std::size_t member) {
    const ByteField& ours = pairing_.ours(member);
    const auto distanceTo = [&](const InnerField& inner) { return std::abs(inner.spot.field.offset - ours.offset); };
    InnerField* nearest = nullptr;
    for (const Namesake& each : namesakesOf(member)) {
      InnerField& inner = fields_[each.field];
      if (inner.isTaken || !isConfirmed(ours, each)) continue;
      if (nearest == nullptr || distanceTo(inner) < distanceTo(*nearest)) nearest = &inner;
    }
    if (nearest != nullptr) take(member, *nearest);
  }

  /// Many structs have a `pad`, so a filler means an inner one only in a struct whose other fields have partners, and
  /// only if it lies there or no other has the name.
  void pairFiller(std::size_t member) {
    const ByteField& ours = pairing_.ours(member);
    for (const Namesake& each : namesakesOf(member)) {
      InnerField& inner = fields_[each.field];
      const bool startsInParent = inner.parent.offset <= ours.offset && ours.offset < inner.parent.end();
      const bool isLikely = (startsInParent && !inner.spot.isInUnion) || namesakesOf(member).size() == 1;
      if (each.likeness == Likeness::Stem || inner.isTaken || !isLikely) continue;
      if (takenFamilies_.contains(inner.family)) return take(member, inner);
    }
  }

  void take(std::size_t member, InnerField& inner) {
    pairing_.pairs.partners[member] = Partner{.spot = inner.spot, .isOneOfSeveral = namesakesOf(member).size() > 1};
    inner.isTaken = true;
    takenFamilies_.insert(inner.family);
  }

  NamePairing& pairing_;
  NumberedRuns& runs_;
  std::size_t most_;
  std::vector<InnerField> fields_;
  std::set<std::pair<const ByteType*, Bytes>> listed_;
  std::unordered_map<std::string, std::vector<Namesake>> byName_;
  /// The offsets that fall inside a C# field.
  Coverage insides_;
  /// The offsets of the C# fields that have inner names, and lie on no field of that name.
  std::set<Bytes> misplaced_;
  std::set<std::size_t> takenFamilies_;
  bool cannotMatch_ = false;
};

}  // namespace

void pairInnerNames(NamePairing& pairing, NumberedRuns& runs) {
  InnerNames(pairing, runs).run();
}

}  // namespace clrlayout::native
