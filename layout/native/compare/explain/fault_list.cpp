#include "layout/native/compare/explain/fault_list.h"

#include <algorithm>
#include <utility>

#include "layout/native/compare/explain/counterparts.h"
#include "layout/native/compare/verify/proof.h"

namespace clrlayout::native {

namespace {

bool fieldsFollowOneAnother(const ByteType& type) {
  Bytes end = 0;
  const auto follows = [&](const ByteField& field) {
    return roundUp(std::exchange(end, field.end()), field.alignment) == field.offset;
  };
  return type.placement != Placement::Explicit || (type.fields.size() > 1 && std::ranges::all_of(type.fields, follows));
}

}  // namespace

FaultList::FaultList(const FieldPairs& fieldPairs, Fitting& fieldFitting)
    : pairs(fieldPairs),
      fitting(fieldFitting),
      ours(*fieldPairs.ours),
      theirs(*fieldPairs.theirs),
      followOneAnother(fieldsFollowOneAnother(ours)) {
  result.fits.resize(ours.fields.size());
  for (const std::optional<Partner>& partner : pairs.partners) {
    if (!partner || partner->spot.field.isBits || partner->startsRun) continue;
    taken_.add(partner->spot.field.offset, partner->spot.field.end());
    partnerRoutes_.insert(partner->spot.route);
  }
}

Fault& FaultList::add(Fault::Kind kind, std::size_t field, const Spot& spot) {
  return result.faults.emplace_back(Fault{kind, field, spot, std::nullopt, spot.field.offset});
}

void FaultList::addExtra(std::size_t field, Bytes at) {
  const bool isAfterEnd =
      !hasData(at, theirs.size) && !isTaken(at, theirs.size) && !theirs.isUnion() && !theirs.endsOpen;
  result.faults.push_back(
      {.kind = isAfterEnd ? Fault::Kind::AfterEnd : Fault::Kind::Extra, .field = field, .position = at});
  changesSize = true;
}

bool FaultList::checkType(std::size_t field, const Spot& spot, std::size_t replaces) {
  const ByteField& own = ours.fields[field];
  Fit& fit = result.fits[field] = fitting.sameType(own, spot);
  for (NestedPair& pair : fit.nested) pair.isGuess |= !pairs.partners[field] && spot.isInUnion;
  if (fit.holds) return true;
  changesSize |= own.size != spot.field.size || own.alignment != spot.field.alignment;
  if (fit.failsInside) add(Fault::Kind::Nested, field, spot).nested = fit.nested.front();
  if (fit.failsInside && (own.size == spot.field.size || own.type->size != spot.field.type->size)) return false;
  Spot element = spot;
  element.field = spot.field.element();
  Fault& fault = add(Fault::Kind::Type, field, spot);
  fault.replaces = replaces;
  if (own.isArray || !own.type->mayBePointer()) {
    const Fit ofElements = fitting.sameType(own.element(), element);
    fault.hasRightElements = fit.failsInside || (ofElements.holds && ofElements.leniencies.none());
  }
  return false;
}

void FaultList::place(std::size_t field, Bytes begin, Bytes end) {
  covered_.add(begin, end);
  placed_.emplace(begin, field);
  placedEnd_ = std::max(placedEnd_, end);
}

std::vector<Spot> FaultList::freeCounterparts(std::size_t field, Bytes from) const {
  std::vector<Spot> spots = counterpartsFrom(theirs, from);
  std::erase_if(spots, [&](const Spot& spot) {
    const bool isFree = spot.isInUnion ? !isOrHoldsPartner(spot) : !isTaken(spot.field.offset, spot.field.end());
    return !isFree || (spot.field.isAnonymous && !ours.fields[field].type->isGroup());
  });
  return spots;
}

int FaultList::likeness(std::size_t field, const Spot& spot) const {
  const ByteField& own = ours.fields[field];
  const bool isAlike = own.isArray == spot.field.isArray && own.type->isGroup() == spot.field.type->isGroup();
  return (own.size == spot.field.size ? 2 : 0) + (isAlike ? 1 : 0);
}

Diagnosis FaultList::finish() && {
  addOmissions();
  addSizeFault();

  std::multimap<Bytes, Fault> byPosition;
  for (const Fault& fault : result.faults) byPosition.emplace(fault.position, fault);
  result.faults.clear();
  for (const auto& entry : byPosition) result.faults.push_back(entry.second);
  return std::move(result);
}

void FaultList::addMissing(Fault::Kind kind, const Spot& spot, Bytes from) {
  isEndMissing_ |= from >= placedEnd_;
  const auto next = placed_.lower_bound(from);
  result.faults.push_back(
      {kind, std::nullopt, spot, next != placed_.end() ? std::optional(next->second) : std::nullopt, from});
  changesSize = true;
}

void FaultList::addOmissions() {
  const bool endsEarly = (changesSize ? roundUp(placedEnd_, ours.alignment) : ours.size) < theirs.size;
  Bytes bitsEnd = 0;
  for (const auto& [spot, from] : findOmissions(pairs, covered_)) {
    const bool isAtEnd = from >= placedEnd_;
    const bool isSteppedOver = !followOneAnother && !demanded_.touches(from, from + 1);
    if (spot.field.role == FieldRole::Filler || (isAtEnd ? ours.isSized : isSteppedOver)) continue;
    if (isAtEnd && endsEarly) return addMissing(Fault::Kind::Prefix, spot, from);
    // One integer is missing for bit-fields that follow one another.
    if (spot.field.isBits && from < bitsEnd) continue;
    if (spot.field.isBits) bitsEnd = std::min(endOfBitFields(theirs, spot), covered_.nextCovered(from));
    addMissing(Fault::Kind::Missing, spot, from);
  }
  if (ours.isSized || roundUp(placedEnd_, theirs.alignment) >= theirs.size) return;
  if (const auto filler = fillerBetween(theirs, placedEnd_, theirs.size))
    addMissing(Fault::Kind::Missing, *filler, placedEnd_);
}

void FaultList::addSizeFault() {
  const auto endsBeforeSize = [&](const ByteField& field) { return roundUp(field.end(), ours.alignment) < ours.size; };
  // A stated Size that lengthens the type stays, whatever happens to the fields.
  const bool staysAsItIs = !changesSize || (ours.isSized && std::ranges::all_of(ours.fields, endsBeforeSize));
  const bool staysShort = !ours.isSized && !isEndMissing_ && roundUp(placedEnd_, theirs.alignment) < theirs.size;
  const bool isWrong = ours.size != theirs.size && !mayDifferInSize(pairs, result.fits);
  if (result.faults.empty() || (isWrong && (staysAsItIs || staysShort))) {
    result.faults.push_back({.kind = Fault::Kind::Size, .position = INT64_MAX});
  }
}

bool FaultList::isOrHoldsPartner(const Spot& spot) const {
  const auto next = partnerRoutes_.lower_bound(spot.route);
  if (next != partnerRoutes_.end() && leadsThrough(*next, spot.route)) return true;
  for (Route route = spot.route; !route.empty(); route.pop_back()) {
    if (partnerRoutes_.contains(route)) return true;
  }
  return false;
}

}  // namespace clrlayout::native
