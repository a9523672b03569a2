// A C# field without a partner takes the first member of a union that fits it, and might as well be meant for another.
// So a member counts as used if any such field fits it, provided that there are enough C# fields for all the members.
// Against `union { int a, b; float f; }`:
//
//     int p, q; float f     uses all three, although p and q both took a
//     int p; float f        leaves out b
//     int p, q, r           leaves out f

#include "layout/native/compare/verify/union_parts.h"

#include <algorithm>
#include <map>
#include <set>

namespace clrlayout::native {
namespace {

class UnionParts {
 public:
  UnionParts(const FieldPairs& pairs, const std::vector<Fit>& fits, Fitting& fitting)
      : fitting_(fitting), root_(Spot::around(*pairs.theirs)) {
    for (std::size_t i = 0; i < fits.size(); ++i) {
      const ByteField& ours = pairs.ours->fields[i];
      if (!pairs.partners[i]) unpaired_.emplace(ours.offset, &ours);
      noteUse(ours, fits[i].route, pairs.partners[i].has_value());
    }
    // A group that one C# struct stands for has a comparison of its own.
    for (const Fit& fit : fits) {
      auto use = uses_.lower_bound(fit.route);
      while (!fit.nested.empty() && use != uses_.end() && leadsThrough(use->first, fit.route)) use = uses_.erase(use);
    }
  }

  std::vector<Route> run() {
    std::vector<Route> found;
    for (const auto& [route, use] : uses_) {
      if (const std::optional<Spot> unused = firstUnused(root_.follow(route), use)) found.push_back(unused->route);
    }
    return found;
  }

 private:
  /// So many C# fields are tried for one C field. If none fits, the worst result is a needless assumption.
  static constexpr std::size_t kMostTries = 200;

  /// What the C# fields make of a union, or of a struct inside one.
  struct Use {
    /// The indexes of the C fields that a C# field took, and of those that hold a partner.
    std::set<std::size_t> taken;
    std::set<std::size_t> partners;
    Coverage covered;
  };

  void noteUse(const ByteField& ours, const Route& route, bool hasPartner) {
    Spot spot = root_;
    for (auto step = route.begin(); step != route.end() && !spot.field.isArray; spot = spot.child(*step++)) {
      if (!spot.isInUnion && !spot.field.type->isUnion()) continue;
      Use& use = uses_[spot.route];
      use.taken.insert(*step);
      if (hasPartner) use.partners.insert(*step);
      use.covered.add(ours.offset, ours.end());
    }
  }

  std::vector<const ByteField*> unpairedFrom(Bytes begin, Bytes end) const {
    std::vector<const ByteField*> found;
    for (auto each = unpaired_.lower_bound(begin);
         each != unpaired_.end() && each->first < end && found.size() < kMostTries; ++each) {
      found.push_back(each->second);
    }
    return found;
  }

  /// Tells whether C# fields without partners could fill a C number or array, or lie in a C struct. One that is larger
  /// than the C field may stand for its neighbours too, which only a field of a struct has.
  bool mayBeMeant(const Spot& group, const ByteField& theirs) {
    Coverage filled;
    for (const ByteField* ours : unpairedFrom(group.field.offset, theirs.end())) {
      const bool isInside = !theirs.isBits && ours->offset >= theirs.offset && ours->end() <= theirs.end();
      const ByteField plain = unwrap(*ours).value_or(*ours);
      const bool maySpan =
          theirs.isBits || (!group.field.type->isUnion() && ours->end() <= group.field.end() &&
                            (plain.type->isGroup() || (plain.isArray && plain.type->size == theirs.type->size)));
      if (isInside ? fitting_.liesWithin(*ours, theirs) : maySpan) filled.add(ours->offset, ours->end());
    }
    return theirs.type->isGroup() ? filled.touches(theirs.offset, theirs.end())
                                  : filled.covers(theirs.offset, theirs.end());
  }

  std::optional<Spot> firstUnused(const Spot& group, const Use& use) {
    const ByteType& type = *group.field.type;
    const auto members = static_cast<std::size_t>(std::ranges::count(type.fields, FieldRole::Real, &ByteField::role));
    const bool areTooFew =
        type.isUnion() && use.partners.size() + unpairedFrom(group.field.offset, group.field.end()).size() < members;
    for (std::size_t i = 0; i < type.fields.size(); ++i) {
      Spot inner = group.child(i);
      const ByteField& field = inner.field;
      if (field.role == FieldRole::Filler || use.taken.contains(i)) continue;
      if (!type.isUnion() && use.covered.touches(field.offset, field.end())) continue;
      if (areTooFew || !mayBeMeant(group, field)) return inner;
    }
    return std::nullopt;
  }

  Fitting& fitting_;
  Spot root_;
  std::multimap<Bytes, const ByteField*> unpaired_;
  std::map<Route, Use> uses_;
};

}  // namespace

std::vector<Route> findUnusedUnionParts(const FieldPairs& pairs, const std::vector<Fit>& fits, Fitting& fitting) {
  return UnionParts(pairs, fits, fitting).run();
}

}  // namespace clrlayout::native
