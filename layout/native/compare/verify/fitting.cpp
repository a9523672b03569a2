// A number fits a C number of its size and kind, and a struct fits if its fields do, however the two sides group
// them. Everything else that fits does so by a leniency, which the result names.
//
// Against `struct { uint8_t rgba[4]; float x, y; }`:
//
//     Vector2 at offset 4          fits, since its X and Y each lie on a float
//     uint at offset 0             fits as merged integers
//     fixed byte[8] at offset 4    fits as raw bytes, which may cover whole numbers
//     fixed byte[6] at offset 4    does not, since it ends inside y
//     int at offset 4              does not, since x is floating-point
//
// The search goes down the C type while one field holds all of the C# field (`inGroup`, `inField`). Where none does, it
// goes down the C# type instead (`acrossFields`, `byParts`).

#include "layout/native/compare/verify/fitting.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "layout/native/compare/verify/raw_bytes.h"
#include "layout/native/compare/verify/value_fits.h"
#include "layout/support/lists.h"

namespace clrlayout::native {
namespace {

/// Adds the fit of a part, which has `before` and `after` bytes of the whole on its two sides. Returns false, and makes
/// the whole fail, if the part does.
bool addPartFit(Fit& whole, const Fit& part, Bytes before, Bytes after) {
  if (!part.holds) {
    whole = {};
    return false;
  }
  whole.leniencies |= part.leniencies;
  for (const NestedPair& pair : part.nested) addOnce(whole.nested, pair);
  whole.splitBefore = std::max(whole.splitBefore, part.splitBefore - before);
  whole.splitAfter = std::max(whole.splitAfter, part.splitAfter - after);
  return true;
}

/// Ranks the fits against the members of a union. A piece comes last, since it needs the other pieces too.
std::size_t doubtsAbout(const Fit& fit) {
  return fit.leniencies.count() + (fit.restsOn(Leniency::SplitInteger) ? Leniencies::kSize : 0);
}

/// Tells whether a C# struct stands for the C group in its place, and not for one member of it, or for an array's
/// element that it merely wraps.
bool isTwinOf(const ByteField& ours, const ByteField& theirs) {
  if (!ours.type->isGroup() || !theirs.type->isGroup()) return false;
  if (ours.isOverlaid && theirs.type->isUnion() && (theirs.isAnonymous || !ours.type->overlaysFields)) return false;
  if (ours.type->placement == Placement::Explicit && theirs.type->isUnion()) return true;
  const std::optional<ByteField> inner = unwrap(ours);
  return !theirs.isArray || !inner || !inner->type->isGroup() || theirs.type->fields.size() == 1;
}

/// Data on a filler, or a filler on data, is a leniency even where their types agree. Where C has a struct, it depends
/// on the field in that.
bool isOneFiller(const ByteField& ours, const ByteField& theirs) {
  const bool isOurs = ours.role == FieldRole::Filler;
  if (theirs.role == FieldRole::Filler) return !isOurs;
  return isOurs && (!theirs.type->isGroup() || ours.type->isGroup());
}

bool holdsAllOf(const ByteField& theirs, Bytes at, Bytes size) {
  return !theirs.isBits && theirs.offset <= at && at + size <= theirs.offset + theirs.extent();
}

/// Tells whether the fields that a stretch meets leave none of it to padding.
bool fillAll(const ByteType& group, const std::vector<std::size_t>& met, Bytes begin, Bytes end) {
  Coverage covered;
  for (const std::size_t index : met) covered.add(group.fields[index].offset, group.fields[index].end());
  return covered.covers(begin, end);
}

bool mayCoverBits(const ByteType& type) {
  return !type.isGroup() && !type.isFloat() && type.meaning != Meaning::Pointer;
}

}  // namespace

Fit& Fit::allow(Leniency leniency) {
  leniencies.set(static_cast<std::size_t>(leniency));
  return *this;
}

std::optional<ByteField> unwrap(const ByteField& field) {
  const std::vector<ByteField>& inside = field.type->fields;
  if (inside.size() != 1 || inside.front().size != field.type->size) return std::nullopt;
  ByteField inner = field;
  inner.type = inside.front().type;
  inner.count *= inside.front().count;
  inner.isArray |= inside.front().isArray;
  return inner;
}

Fitting::Fitting(const FieldPairs& pairs, NestedVerdict nestedVerdict)
    : pairs_(pairs), nestedVerdict_(std::move(nestedVerdict)), stepsLeft_(100'000 + 100 * std::ssize(pairs.partners)) {
  for (std::size_t i = 0; i < pairs.partners.size(); ++i) {
    const ByteField& field = pairs.ours->fields[i];
    const std::optional<Partner>& partner = pairs.partners[i];
    if (partner && !partner->spot.field.isBits && pairs.ours->placement == Placement::Explicit) {
      named_.add(field.offset, field.end());
    }
    // With explicit offsets, a binding may have the whole integer beside some of its pieces.
    const bool isFree =
        !partner || partner->startsRun || (pairs.ours->placement == Placement::Explicit && !field.isArray);
    if (isFree && field.role != FieldRole::Filler && !field.type->holdsFloats &&
        field.type->meaning != Meaning::Pointer) {
      const bool isNumber = !field.isArray && !field.type->isGroup();
      (isNumber ? numberPieces_[field.size] : groupedPieces_).add(field.offset, field.end());
    }
  }
}

Fit Fitting::ofField(std::size_t index, Bytes at) {
  const ByteField& ours = pairs_.ours->fields[index];
  const std::optional<Partner>& partner = pairs_.partners[index];
  if (!partner) {
    const Fit fit = inPlace(ours, at);
    // A filler that lies under other fields is there for its size or its alignment.
    const bool isUnderlay = ours.role == FieldRole::Filler && ours.isOverlaid && at + ours.size <= pairs_.theirs->size;
    if (!fit.holds && isUnderlay) return lenientFit(Leniency::Filler);
    return fit.leniencies.any() && runsOverNamedField(ours, at) ? Fit() : fit;
  }
  if (partner->startsRun) return inPlace(ours, at).allow(Leniency::RunOfFields);
  if (!partner->spot.field.isBits) return sameType(ours, partner->spot);
  // Other members of a union do not count, since the field is meant for these bits.
  const Route& route = partner->spot.route;
  const Spot holder = Spot::around(*pairs_.theirs).follow({route.begin(), route.end() - 1});
  const ByteField number = unwrap(ours).value_or(ours);
  if (!mayCoverBits(*number.type)) return {};
  Fit fit = holdsAllOf(holder.field, at, ours.size) ? inGroup(number, at - holder.field.offset, *holder.field.type)
                                                    : inPlace(number, at);
  fit.route = route;
  return fit.allow(Leniency::BitFields);
}

/// Explicit offsets can put a field across several of C's, of which some have C# fields of their own. It is then in the
/// wrong place, unless it is there to give the type its size.
bool Fitting::runsOverNamedField(const ByteField& ours, Bytes at) const {
  const ByteType& theirs = *pairs_.theirs;
  return !theirs.isUnion() && ours.role != FieldRole::Filler && ours.size < theirs.size &&
         named_.touches(at, at + ours.size) && fieldsBetween(theirs, at, at + ours.size).size() > 1;
}

Fit Fitting::inPlace(const ByteField& ours, Bytes at) {
  Fit fit = inGroup(ours, at, *pairs_.theirs);
  const bool isPiece = fit.splitBefore > 0 || fit.splitAfter > 0;
  return isPiece && !arePieces(ours.offset - fit.splitBefore, ours.end() + fit.splitAfter) ? Fit() : fit;
}

/// A number that is larger than the stretch is no piece of it.
bool Fitting::arePieces(Bytes begin, Bytes end) const {
  for (Bytes at = begin; at < end;) {
    Bytes reached = groupedPieces_.nextFree(at);
    for (const auto& [size, numbers] : numberPieces_) {
      if (size <= end - begin) reached = std::max(reached, numbers.nextFree(at));
    }
    if (std::exchange(at, reached) == reached) return false;
  }
  return true;
}

bool Fitting::liesWithin(const ByteField& ours, const ByteField& theirs) {
  const Fit fit = inField(ours, ours.offset - theirs.offset, theirs);
  return fit.holds && fit.leniencies.count() == (fit.restsOn(Leniency::BitFields) ? 1 : 0);
}

Fit Fitting::sameType(const ByteField& ours, const Spot& theirs) {
  Fit fit = compareTypes(ours, theirs.field, theirs.isAtEnd);
  // Two fillers of one size and kind may still be divided in different ways.
  const bool areFillers = ours.role == FieldRole::Filler && theirs.field.role == FieldRole::Filler;
  const ByteField plain = unwrap(ours).value_or(ours);
  if (!fit.holds && areFillers && ours.size == theirs.field.size && !isLonePointer(plain) &&
      !isLonePointer(theirs.field) && plain.type->holdsFloats == theirs.field.type->holdsFloats) {
    fit = lenientFit(Leniency::Filler);
  }
  fit.route.insert(fit.route.begin(), theirs.route.begin(), theirs.route.end());
  return fit;
}

Fit Fitting::compareTypes(ByteField ours, ByteField theirs, bool isAtEnd) {
  // The two are meant to be one field, so being a filler excuses neither.
  ours.role = theirs.role = FieldRole::Real;
  ours.isOverlaid = false;
  const ByteType& element = *theirs.type;
  if (ours.type->size != element.size && ours.count == theirs.count && isTwinOf(ours, theirs)) {
    Fit fit = nested(*ours.type, element);
    // Types that match and differ in size end in a flexible array, which nothing may follow.
    if (!fit.holds || (isAtEnd && !theirs.isArray)) return fit.allow(Leniency::FlexibleArray);
    return {};
  }
  // `T items[1]` at the end is the older way to write a flexible array member.
  const bool isOpen =
      theirs.isArray && isAtEnd && (theirs.count == 0 || (theirs.count == 1 && ours.size > theirs.size));
  if (isOpen) theirs.count = 0;
  if (isOpen ? element.size == 0 || ours.size % element.size != 0 : ours.size != theirs.size) {
    // The elements may be wrong as well as their number.
    Fit fit = ours.type->size == element.size && isTwinOf(ours, theirs) ? nested(*ours.type, element) : Fit();
    fit.holds = false;
    return fit;
  }
  const ByteField plain = unwrap(ours).value_or(ours);
  if (isLonePointer(ours) && theirs.isArray && element.isGroup()) return {};
  // Bytes are integers, so they stand only for the floating-point numbers that C# has no type for.
  if (isByteArray(plain) && element.meaning == Meaning::Float && (element.size == 4 || element.size == 8)) return {};
  const Fit fit = inField(ours, 0, theirs);
  // Structs of another size than C's are the same array only if every value in them is.
  const bool areOtherStructs = plain.count > 1 && plain.type->fields.size() > 1 && theirs.count > 1 &&
                               element.isGroup() && plain.type->size != element.size;
  if (areOtherStructs && fit.leniencies.any()) return {};
  return isOpen && !ours.type->isGroup() && fit.restsOn(Leniency::MergedIntegers) ? Fit() : fit;
}

Fit Fitting::nested(const ByteType& ours, const ByteType& theirs) {
  const std::optional<bool> matches = nestedVerdict_(ours, theirs);
  if (!matches) stepsLeft_ = -1;
  return {.holds = matches.value_or(false), .nested = {{&ours, &theirs}}, .failsInside = !matches.value_or(true)};
}

Fit Fitting::inField(const ByteField& ours, Bytes at, const ByteField& theirs) {
  if (theirs.type->meaning == Meaning::Anything) return lenientFit(Leniency::GenericAddress);
  const auto keyOf = [](const ByteField& field) {
    return FieldKey(field.type, field.size, field.count, field.role, field.isArray, field.isLast,
                    field.isOverlaid || field.isAnonymous);
  };
  // Unions of unions lead to one field by a number of ways that doubles with each level.
  Fit* remembered = nullptr;
  if (ours.type->isGroup() || theirs.type->isGroup()) {
    if (gaveUp()) return {};
    const auto [known, isNew] = known_.try_emplace({keyOf(ours), at, keyOf(theirs)});
    if (!isNew) return known->second;
    remembered = &known->second;
    --stepsLeft_;
  }
  Fit fit = ours.type->size > 0 && theirs.type->size > 0 ? byValues(ours, at, theirs) : Fit();
  const bool isFiller = ours.role == FieldRole::Filler || theirs.role == FieldRole::Filler;
  // A struct that differs from its C struct is not saved by being taken for bytes.
  if (fit.holds ? theirs.role == FieldRole::Filler && fit.leniencies.any() : isFiller || !fit.failsInside) {
    if (const std::optional<Leniency> excuse = excuseInField(ours, at, theirs)) fit = lenientFit(*excuse);
  }
  if (isOneFiller(ours, theirs)) fit.allow(Leniency::Filler);
  if (theirs.count == 0) fit.allow(Leniency::FlexibleArray);
  if (remembered != nullptr) *remembered = fit;
  return fit;
}

Fit Fitting::byValues(const ByteField& ours, Bytes at, const ByteField& theirs) {
  const ByteType& element = *theirs.type;
  if (isLonePointer(ours) && theirs.isArray && !pointerMayBeElement(*ours.type, theirs)) return {};
  const Bytes inElement = theirs.isArray ? at % element.size : at;
  Fit fit;
  if (ours.type->size == element.size && inElement == 0 && isTwinOf(ours, theirs)) {
    fit = nested(*ours.type, element);
  } else if (const std::optional<ByteField> inner = unwrap(ours)) {
    return inField(*inner, at, theirs);
  } else if (element.isGroup() && (!theirs.isArray || inElement + ours.size <= element.size)) {
    fit = inGroup(ours, inElement, element);
    if (!fit.holds && ours.count == 1 && !ours.type->isGroup()) fit = fitOfValue(ours, inElement, element);
    if (!fit.holds && ours.type->isGroup() && ours.size == element.size && inElement == 0)
      fit = nested(*ours.type, element);
  } else if (ours.count > 1) {
    return byElements(ours, at, theirs);
  } else if (ours.type->isGroup()) {
    return byParts(*ours.type, at, theirs,
                   [&](const ByteField& part, Bytes partAt) { return inField(part, partAt, theirs); });
  } else {
    fit = fitOfValue(ours, inElement, element);
  }
  return fit;
}

/// Two arrays repeat the same pattern after the least common multiple of their strides, so that much is enough to see.
Fit Fitting::byElements(const ByteField& ours, Bytes at, const ByteField& theirs) {
  ByteField element = ours.element();
  element.isArray = true;
  const std::int64_t period = theirs.type->size / std::gcd(element.size, theirs.type->size);
  Fit fit = exactFit();
  for (std::int64_t i = 0; i < std::min(ours.count, period); ++i) {
    if (!addPartFit(fit, inField(element, at + i * element.size, theirs), 0, 0)) break;
  }
  return fit;
}

Fit Fitting::inGroup(const ByteField& ours, Bytes at, const ByteType& group) {
  const std::vector<std::size_t> met = fieldsBetween(group, at, at + ours.size);
  // A struct that fails against a union's member of its own size is not saved by a leniency against another member,
  // such as the bytes that many unions have to set their size.
  const auto isTwin = [&](std::size_t index) {
    return group.fields[index].size == ours.size && isTwinOf(ours, group.fields[index]);
  };
  const bool hasTwin = group.isUnion() && std::ranges::any_of(met, isTwin);
  std::optional<Fit> best;
  for (const std::size_t index : met) {
    const ByteField& field = group.fields[index];
    if (!holdsAllOf(field, at, ours.size)) continue;
    Fit fit = inField(ours, at - field.offset, field);
    if (hasTwin && !isTwin(index) && fit.leniencies.any()) continue;
    if (best && (!fit.holds || (best->holds && doubtsAbout(*best) <= doubtsAbout(fit)))) continue;
    fit.route.insert(fit.route.begin(), index);
    for (NestedPair& pair : fit.nested) pair.isGuess |= group.isUnion();
    best = std::move(fit);
    if (best->holds && best->leniencies.none()) break;
  }
  const bool isStruct = unwrap(ours).value_or(ours).type->isGroup();
  const auto isBits = [&](std::size_t index) { return group.fields[index].isBits; };
  if (best && best->restsOn(Leniency::SplitInteger) && !isStruct && std::ranges::any_of(met, isBits)) best.reset();
  if (best && (best->holds || !group.isUnion() || isStruct)) return *best;
  Fit fit = acrossFields(ours, at, group, met);
  if (!met.empty()) fit.route = {met.front()};
  return fit;
}

Fit Fitting::acrossFields(const ByteField& ours, Bytes at, const ByteType& group, const std::vector<std::size_t>& met) {
  if (at < 0 || (at + ours.size > group.size && !group.endsOpen)) return {};
  if (met.empty()) return ours.role != FieldRole::Real ? lenientFit(Leniency::FieldInPadding) : Fit();
  const auto count = [&](const auto& holds) {
    return std::ranges::count_if(met, [&](std::size_t index) { return holds(group.fields[index]); });
  };
  const auto bits = count([](const ByteField& field) { return field.isBits; });
  const auto data = count([](const ByteField& field) { return !field.isBits && field.role != FieldRole::Filler; });
  if (bits > 0 && (data == 0 || group.isUnion()) && mayCoverBits(*ours.type)) {
    const ByteField& last = group.fields[met.back()];
    const bool outgrowsStorage = ours.count > 1 && last.isBits && at + ours.size > endOfStorage(last);
    return outgrowsStorage ? Fit() : lenientFit(Leniency::BitFields);
  }
  if (bits == 0 && data == 0 && (ours.role != FieldRole::Real || fillAll(group, met, at, at + ours.size))) {
    return lenientFit(Leniency::Filler);
  }

  const ByteField whole = Spot::around(group).field;
  if (ours.role == FieldRole::Filler && coversWholeValues(ours, at, whole)) return lenientFit(Leniency::Filler);
  if (isRawBytes(ours)) {
    const bool isAllThereIs = &group == pairs_.theirs && pairs_.partners.size() == 1;
    return rawBytesFitAcross(ours, at, group, met, isAllThereIs) ? lenientFit(Leniency::RawBytes) : Fit();
  }
  if (ours.count > 1) return arrayAcrossFields(ours, at, group);
  if (!ours.type->isGroup()) return {};
  if (const std::optional<ByteField> inner = unwrap(ours)) return inGroup(*inner, at, group);
  return byParts(*ours.type, at, whole, [&](ByteField part, Bytes partAt) {
    // A struct that runs on into padding is too large, whether or not its last field is private.
    if (part.role == FieldRole::Private) part.role = FieldRole::Real;
    return --stepsLeft_ < 0 ? Fit() : inGroup(part, partAt, group);
  });
}

/// Cuts a C# array where the C fields under it end, so that a long one takes few steps.
Fit Fitting::arrayAcrossFields(const ByteField& ours, Bytes at, const ByteType& group) {
  Fit fit = exactFit();
  const Bytes stride = ours.type->size;
  for (std::int64_t done = 0; done < ours.count;) {
    const Bytes start = at + done * stride;
    ByteField run = ours;
    run.count = 1;
    // Being private excuses a field that lies in padding, and not an array that runs on into it.
    if (run.role == FieldRole::Private) run.role = FieldRole::Real;
    for (const std::size_t index : fieldsBetween(group, start, start + stride)) {
      const ByteField& field = group.fields[index];
      const Bytes room = holdsAllOf(field, start, stride) ? field.offset + field.extent() - start : 0;
      if (!group.isUnion()) run.count = std::clamp<std::int64_t>(room / stride, 1, ours.count - done);
    }
    run.size = run.count * stride;
    if (!addPartFit(fit, --stepsLeft_ < 0 ? Fit() : inGroup(run, start, group), 0, 0)) break;
    done += run.count;
  }
  return fit;
}

Fit Fitting::byParts(const ByteType& ours, Bytes at, const ByteField& around,
                     const std::function<Fit(const ByteField&, Bytes)>& fitPart) {
  if (ours.fields.empty()) return {};
  Fit fit = exactFit();
  Coverage covered;
  for (const ByteField& part : ours.fields) {
    if (!addPartFit(fit, fitPart(part, at + part.offset), part.offset, ours.size - part.end())) return fit;
    covered.add(part.offset, part.end());
  }
  for (Bytes hole = covered.nextFree(0); hole < ours.size;) {
    const Bytes end = std::min(covered.nextCovered(hole), ours.size);
    if (hasDataBetween(around, at + hole, at + end)) {
      if (end == ours.size ? !ours.isSized : ours.placement != Placement::Explicit) return {};
      fit.allow(end == ours.size ? Leniency::StatedSize : Leniency::SteppedOverFields);
    }
    hole = covered.nextFree(end);
  }
  return fit;
}

}  // namespace clrlayout::native
