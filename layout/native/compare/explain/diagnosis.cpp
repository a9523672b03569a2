// One cause usually moves all that follows it, which would hide the next cause among its effects. So the walk repairs
// as it goes: after each fault it continues from where the next field would be if that fault were fixed.
//
//     C#                     C
//     0  int   id            0  int      id        the same
//     4  bool  on (4 bytes)  4  bool     on        a fault: 4 bytes against 1. The walk goes on at offset 5.
//     8  byte  level         5  uint8_t  level     would be at 5, so it is only counted as shifted
//    12  float gain          8  int      gain      a fault, since no offset would make a float an int
//
// A field without a partner that fits nothing may have the wrong type, be one too many, or come after a missing one.
// The walk tries each repair, and takes the one after which most of the following fields fit. Whatever C has that no
// field covers in the end is missing.

#include "layout/native/compare/explain/diagnosis.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "layout/native/compare/explain/counterparts.h"
#include "layout/native/compare/explain/fault_list.h"
#include "layout/native/compare/explain/field_order.h"

namespace clrlayout::native {
namespace {

/// Goes through fields that follow one another. A `step` is a position in the order that C gives them.
class InOrderWalk {
 public:
  explicit InOrderWalk(FaultList& list)
      : list_(list),
        fields_(list.ours.fields),
        partners_(list.pairs.partners),
        order_(putInCOrder(list.pairs, list.result.faults)),
        limits_(order_.size() + 1, INT64_MAX),
        hasFault_(order_.size()) {
    for (const Fault& fault : list.result.faults) {
      hasFault_[*fault.field] = true;
      if (fault.kind == Fault::Kind::Swap) hasFault_[*fault.other] = true;
      list.changesSize = true;
    }
    for (std::size_t step = order_.size(); step-- > 0;) {
      const std::optional<Partner>& partner = partners_[order_[step]];
      limits_[step] = partner ? partner->spot.field.offset : limits_[step + 1];
    }
  }

  void run() {
    for (std::size_t step = 0; step < order_.size(); ++step) {
      step += partners_[order_[step]] ? visitPaired(step) : visitUnpaired(step);
    }
  }

 private:
  /// How many following fields are tried to choose between repairs.
  static constexpr int kLookAhead = 12;

  /// Taking a field for a C field of another type or offset.
  struct Repair {
    int agreement = -1;
    const Spot* spot = nullptr;
    std::size_t replaces = 0;
  };

  /// Gives the offset that a field would have after the repairs so far.
  Bytes expectedOffset(std::size_t field) const {
    const bool isUnmoved =
        list_.ours.placement != Placement::Auto && cursor_ == (field > 0 ? fields_[field - 1].end() : 0);
    return isUnmoved ? fields_[field].offset : roundUp(cursor_, fields_[field].alignment);
  }

  void advance(std::size_t field, Bytes begin, Bytes end) {
    list_.place(field, begin, end);
    cursor_ = std::max(cursor_, end);
  }

  /// Places a field that is right in itself.
  void accept(std::size_t field, Bytes at) {
    advance(field, at, at + fields_[field].size);
    if (at == fields_[field].offset || hasFault_[field]) return;
    list_.changesSize = true;
    if (list_.ours.placement != Placement::Auto || std::exchange(isAutoLayoutBlamed_, true)) {
      ++list_.result.shifted;
      return;
    }
    Spot spot = Spot::around(list_.theirs).follow(list_.result.fits[field].route);
    spot.field.offset = at;
    list_.add(Fault::Kind::AutoLayout, field, spot);
  }

  /// Each of these returns the number of further fields that it has dealt with.
  std::size_t visitPaired(std::size_t step) {
    const std::size_t field = order_[step];
    const Partner& partner = *partners_[field];
    if (partner.spot.field.isBits) {
      visitBits(field, partner.spot);
      return 0;
    }
    if (partner.startsRun) {
      list_.result.fits[field] = list_.fitting.ofField(field, partner.spot.field.offset);
      if (list_.result.fits[field].holds) {
        checkOffset(field, partner.spot);
        accept(field, partner.spot.field.offset);
        return 0;
      }
    }
    return apply(field, repairBy(step, partner.spot));
  }

  std::size_t visitUnpaired(std::size_t step) {
    const std::size_t field = order_[step];
    for (;;) {
      const Bytes at = expectedOffset(field);
      const Fit fit = fitAt(step, cursor_, at);
      const bool skipsData = list_.hasData(cursor_, at);
      const int ifKept = fit.holds ? agreement(step + 1, at + fields_[field].size) : -1;
      const bool isSound = fit.holds && !skipsData && (fit.leniencies.none() || ifKept == kLookAhead);
      const std::vector<Spot> spots = isSound ? std::vector<Spot>() : counterpartsOf(step, at);
      const Repair repair = bestRepair(step, spots);
      if (fit.holds && ifKept >= repair.agreement) {
        list_.result.fits[field] = fit;
        accept(field, at);
        return 0;
      }
      const int ifExtra = fit.holds ? -1 : agreement(step + 1, cursor_);
      const Bytes afterMissing =
          spots.empty() || spots[0].field.role == FieldRole::Filler ? cursor_ : spots[0].field.end();
      const int ifMissing = afterMissing > cursor_ ? agreement(step, afterMissing) : 0;
      if (ifMissing > std::max({repair.agreement, ifExtra, 0})) {
        cursor_ = afterMissing;
      } else if (repair.agreement >= ifExtra) {
        return apply(field, repair);
      } else {
        list_.addExtra(field, cursor_);
        return 0;
      }
    }
  }

  /// Judges a field without a partner, which must leave the C fields of other fields alone.
  Fit fitAt(std::size_t step, Bytes cursor, Bytes at) {
    const ByteField& own = fields_[order_[step]];
    const bool passesLimit = limits_[step] >= cursor && at + own.size > limits_[step];
    return passesLimit || list_.isTaken(at, at + own.size) ? Fit() : list_.fitting.inPlace(own, at);
  }

  /// Counts the fields from `step` on that fit if they start at `cursor`. Arriving at the next partner, or at the end
  /// of both types, counts as much as can be.
  int agreement(std::size_t step, Bytes cursor) {
    for (int count = 0; count < kLookAhead; ++count, ++step) {
      if (step == order_.size() || partners_[order_[step]]) {
        const bool isCoveredBySize = step == order_.size() && list_.ours.isSized;
        return cursor <= limits_[step] && (isCoveredBySize || !list_.hasData(cursor, limits_[step])) ? kLookAhead
                                                                                                     : count;
      }
      const ByteField& own = fields_[order_[step]];
      const Bytes at = roundUp(cursor, own.alignment);
      if (list_.hasData(cursor, at) || !fitAt(step, cursor, at).holds) return count;
      cursor = at + own.size;
    }
    return kLookAhead;
  }

  /// Tells whether the fields from `step` on, up to the next partner or the end, are as many as the C values there, and
  /// of their kinds. They are then those values, though several have the wrong size.
  bool areOneForOne(std::size_t step, Bytes cursor) const {
    for (int count = 0; count < kLookAhead; ++count, ++step) {
      if (step == order_.size() || partners_[order_[step]])
        return count > 0 && cursor <= limits_[step] && !list_.hasData(cursor, limits_[step]);
      const std::vector<Spot> spots = counterpartsFrom(list_.theirs, cursor);
      const ByteField& own = fields_[order_[step]];
      if (spots.empty() || spots.back().isInUnion || own.role == FieldRole::Filler || own.isArray) return false;
      const ByteField& value = spots.back().field;
      if (value.isBits || own.type->isGroup() || own.type->holdsFloats != value.type->holdsFloats) return false;
      cursor = value.end();
    }
    return false;
  }

  std::vector<Spot> counterpartsOf(std::size_t step, Bytes at) const {
    std::vector<Spot> spots = list_.freeCounterparts(order_[step], cursor_);
    std::erase_if(spots,
                  [&](const Spot& spot) { return limits_[step] >= cursor_ && spot.field.offset >= limits_[step]; });
    const Bytes end = at + fields_[order_[step]].size;
    const std::optional<Spot> filler = fillerBetween(list_.theirs, at, end);
    if (filler && filler->field.size == end - at && !list_.isTaken(at, end)) spots.push_back(*filler);
    return spots;
  }

  Bytes endOf(const Spot& spot) const {
    return spot.field.isBits ? endOfBitFields(list_.theirs, spot) : spot.field.end();
  }

  /// If the field is too narrow, the next ones may be the rest of the C field, and go when it is widened.
  Repair repairBy(std::size_t step, const Spot& spot) {
    const std::size_t field = order_[step];
    const Bytes end = fields_[field].offset + spot.field.size;
    std::size_t inside = 0;
    for (std::size_t next = step + 1; next < order_.size() && order_[next] == field + inside + 1; ++next, ++inside) {
      if (partners_[order_[next]] || fields_[order_[next]].end() > end) break;
    }
    Repair alone{agreement(step + 1, endOf(spot)), &spot};
    if (alone.agreement < kLookAhead && areOneForOne(step + 1, endOf(spot))) alone.agreement = kLookAhead - 1;
    if (inside == 0 || spot.field.isBits) return alone;
    const Repair together{agreement(step + 1 + inside, endOf(spot)), &spot, inside};
    return together.agreement > alone.agreement ? together : alone;
  }

  Repair bestRepair(std::size_t step, const std::vector<Spot>& spots) {
    const auto rankOf = [&](const Repair& repair) {
      return std::pair(repair.agreement, repair.spot != nullptr ? list_.likeness(order_[step], *repair.spot) : 0);
    };
    Repair best;
    for (const Spot& spot : spots) {
      if (const Repair repair = repairBy(step, spot); rankOf(repair) > rankOf(best)) best = repair;
    }
    return best;
  }

  std::size_t apply(std::size_t field, const Repair& repair) {
    const Spot& spot = *repair.spot;
    if (spot.field.isBits) {
      blameBits(field, spot);
      return 0;
    }
    if (list_.checkType(field, spot, repair.replaces)) {
      checkOffset(field, spot);
      accept(field, spot.field.offset);
      return 0;
    }
    // A type of the wrong size or alignment explains a wrong offset too.
    const ByteField& own = fields_[field];
    if (own.size == spot.field.size && own.alignment == spot.field.alignment) checkOffset(field, spot);
    advance(field, spot.field.offset, spot.field.end());
    return repair.replaces;
  }

  /// Gives the last offset at which the field could lie and cover the start of a bit-field.
  Bytes storageOf(std::size_t field, const Spot& bits) const {
    return bits.field.offset / fields_[field].alignment * fields_[field].alignment;
  }

  void visitBits(std::size_t field, const Spot& bits) {
    ByteField moved = fields_[field];
    for (const Bytes at : {expectedOffset(field), storageOf(field, bits)}) {
      moved.offset = at;
      if (at < cursor_ || !liesOn(moved, bits.field)) continue;
      list_.result.fits[field] = list_.fitting.ofField(field, at);
      if (!list_.result.fits[field].holds) continue;
      Spot unit = bits;
      unit.field.offset = at;
      checkOffset(field, unit);
      return accept(field, at);
    }
    blameBits(field, bits);
  }

  /// A field for each bit-field is one mistake, however many there are.
  void blameBits(std::size_t field, const Spot& bits) {
    const Bytes end = endOf(bits);
    list_.changesSize = true;
    if (std::exchange(blamedBitsEnd_, end) == end) {
      ++list_.result.shifted;
    } else {
      list_.add(Fault::Kind::BitField, field, bits);
    }
    advance(field, std::min(bits.field.offset, std::max(cursor_, storageOf(field, bits))), end);
  }

  /// Finds out why a field would not be on its C field even after the repairs so far. Real C fields before it need no
  /// fault here, since they turn out to be missing.
  void checkOffset(std::size_t field, const Spot& spot) {
    const ByteField& own = fields_[field];
    const Bytes at = expectedOffset(field);
    const Bytes wanted = spot.field.offset;
    if (at == wanted || list_.hasData(cursor_, wanted)) return;
    list_.changesSize = true;
    const Bytes natural = own.type->isGroup() ? own.type->alignment : own.type->size;
    const bool isPacked = own.alignment < natural && wanted <= roundUp(cursor_, natural);
    const std::optional<Spot> filler = wanted > at ? fillerBetween(list_.theirs, cursor_, wanted) : std::nullopt;
    if (filler) {
      list_.result.faults.push_back({Fault::Kind::Missing, std::nullopt, filler, field, cursor_});
      return;
    }
    if (wanted < cursor_ || (wanted > at && !isPacked)) {
      list_.add(wanted < cursor_ && spot.isInUnion ? Fault::Kind::InUnion : Fault::Kind::Padding, field, spot).bytes =
          wanted - cursor_;
    } else if (!std::exchange(isPackingBlamed_, true)) {
      list_.add(Fault::Kind::Packing, field, spot);
    } else {
      return;
    }
    hasFault_[field] = true;
  }

  FaultList& list_;
  const std::vector<ByteField>& fields_;
  const std::vector<std::optional<Partner>>& partners_;
  std::vector<std::size_t> order_;
  /// For each step, this is the offset of the next partner.
  std::vector<Bytes> limits_;
  /// A field with a fault of its own does not count as shifted.
  std::vector<bool> hasFault_;
  /// Where the fields so far would end after the repairs.
  Bytes cursor_ = 0;
  Bytes blamedBitsEnd_ = -1;
  bool isPackingBlamed_ = false;
  bool isAutoLayoutBlamed_ = false;
};

/// Goes through fields with explicit offsets. None of them moves another, but offsets that were worked out from a wrong
/// size are all off by the same amount, and those count as shifted.
class ExplicitWalk {
 public:
  explicit ExplicitWalk(FaultList& list) : list_(list), fields_(list.ours.fields), isSwapped_(fields_.size()) {
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      const std::optional<Partner>& partner = list.pairs.partners[i];
      if (!partner || liesOn(fields_[i], partner->spot.field)) continue;
      misplaced_.emplace(std::pair(fields_[i].offset, partner->spot.field.offset), i);
      if (!partner->spot.isInUnion) vacant_.add(partner->spot.field.offset, partner->spot.field.end());
    }
  }

  void run() {
    std::vector<std::size_t> order(fields_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t field) { return fields_[field].offset; });
    for (const std::size_t field : order) {
      const std::optional<Partner>& partner = list_.pairs.partners[field];
      if (partner && !partner->spot.field.isBits && !partner->startsRun) {
        holdTo(field, partner->spot);
      } else if (!fitsAt(field, fields_[field].offset) &&
                 (drift_ == 0 || !fitsAt(field, fields_[field].offset + drift_))) {
        visitMisfit(field);
      }
      ownEnd_ = std::max(ownEnd_, fields_[field].end());
    }
  }

 private:
  bool fitsAt(std::size_t field, Bytes at) {
    ByteField moved = fields_[field];
    moved.offset = at;
    const std::optional<Partner>& partner = list_.pairs.partners[field];
    // A field that lies over the whole type is in nobody's way.
    const bool isInTheWay = moved.size < list_.theirs.size && vacant_.touches(at, moved.end());
    if (at < 0 || (partner ? !liesOn(moved, partner->spot.field) : isInTheWay)) return false;
    Fit& fit = list_.result.fits[field] = list_.fitting.ofField(field, at);
    if (!fit.holds) return false;
    list_.place(field, at, moved.end());
    if (at != fields_[field].offset) ++list_.result.shifted;
    return true;
  }

  void visitMisfit(std::size_t field) {
    const ByteField& own = fields_[field];
    const std::optional<Partner>& partner = list_.pairs.partners[field];
    std::vector<Spot> spots = partner ? std::vector{partner->spot} : list_.freeCounterparts(field, own.offset);
    if (!partner) std::erase_if(spots, [&](const Spot& spot) { return spot.field.offset >= own.end(); });
    if (spots.empty()) {
      list_.result.fits[field] = {};
      if (vacant_.touches(own.offset + drift_, own.end() + drift_)) drift_ -= own.size;
      return list_.addExtra(field, own.offset);
    }
    const Spot& spot =
        *std::ranges::max_element(spots, {}, [&](const Spot& each) { return list_.likeness(field, each); });
    if (!spot.field.isBits) return holdTo(field, spot);
    list_.add(Fault::Kind::BitField, field, spot);
    list_.place(field, spot.field.offset, endOfBitFields(list_.theirs, spot));
    list_.changesSize = true;
  }

  void holdTo(std::size_t field, const Spot& spot) {
    const ByteField& own = fields_[field];
    const Bytes placedBefore = list_.placedEnd();
    const bool isRightType = list_.checkType(field, spot);
    const Bytes distance = spot.field.offset - own.offset;
    list_.place(field, spot.field.offset, spot.field.offset + (isRightType ? own.size : spot.field.size));
    if (isSwapped_[field]) return;
    const auto other = misplaced_.find({spot.field.offset, own.offset});
    if (distance != 0 && other != misplaced_.end() && !isSwapped_[other->second]) {
      isSwapped_[other->second] = true;
      list_.add(Fault::Kind::Swap, field, spot).other = other->second;
    } else if (distance != 0 && distance == drift_) {
      list_.result.shifted += isRightType ? 1 : 0;
    } else if (distance != 0) {
      list_.add(Fault::Kind::StatedOffset, field, spot);
      // A binding that leaves no room for the C fields before this one does not step over them, but lacks them.
      if (roundUp(ownEnd_, own.alignment) >= own.offset) list_.demandFieldsIn(placedBefore, spot.field.offset);
      drift_ = distance;
    } else {
      drift_ = 0;
    }
    list_.changesSize |= distance != 0;
    if (!isRightType && own.size != spot.field.size) drift_ = spot.field.end() - own.end();
  }

  FaultList& list_;
  const std::vector<ByteField>& fields_;
  /// The fields that are not on their partners, by their own offset and that of the partner.
  std::map<std::pair<Bytes, Bytes>, std::size_t> misplaced_;
  /// The bytes of those partners. A field without a partner that lies there is in the way.
  Coverage vacant_;
  std::vector<bool> isSwapped_;
  /// How far the last fault moves the C fields after it from the C# fields.
  Bytes drift_ = 0;
  /// Where the C# fields so far end.
  Bytes ownEnd_ = 0;
};

}  // namespace

Diagnosis diagnose(const FieldPairs& pairs, Fitting& fitting) {
  FaultList list(pairs, fitting);
  if (list.followOneAnother) {
    InOrderWalk(list).run();
  } else {
    ExplicitWalk(list).run();
  }
  return std::move(list).finish();
}

}  // namespace clrlayout::native
