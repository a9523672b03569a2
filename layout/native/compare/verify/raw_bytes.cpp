#include "layout/native/compare/verify/raw_bytes.h"

#include <algorithm>

#include "layout/native/compare/verify/value_fits.h"

namespace clrlayout::native {
namespace {

bool rawBytesMayCover(const ByteField& ours, const ByteField& theirs) {
  const bool isOneNumber = !theirs.isArray && !theirs.type->isGroup() && theirs.size >= ours.size;
  return ours.type->meaning != Meaning::PackedIntegers || (holdsOnlyIntegers(*theirs.type) && !isOneNumber);
}

/// Tells whether a C field is a pointer, or a union whose largest members are pointers.
bool isPointerInFull(const ByteField& field) {
  if (field.isArray || !field.type->isUnion()) return isLonePointer(field);
  return std::ranges::all_of(field.type->fields,
                             [&](const ByteField& each) { return each.size < field.size || isLonePointer(each); }) &&
         std::ranges::any_of(field.type->fields, [&](const ByteField& each) { return each.size == field.size; });
}

/// Tells whether `at` is between two values of a C field, and not inside one.
bool isBetweenValues(const ByteField& field, Bytes at, bool isInUnion = false) {
  const ByteType& type = *field.type;
  if (at <= 0 || field.isBits || field.role == FieldRole::Filler || type.size == 0) return true;
  if (field.isArray || !type.isGroup()) at %= type.size;
  if (!type.isGroup()) return at == 0;
  const std::vector<std::size_t> met = fieldsBetween(type, at, at + 1);
  const auto isBetween = [&](std::size_t index) {
    return isBetweenValues(type.fields[index], at - type.fields[index].offset, isInUnion || type.isUnion());
  };
  if (!type.isUnion()) return std::ranges::all_of(met, isBetween);
  // Unions of unions double their members with every level, so the search does not enter those.
  return isInUnion || met.empty() || std::ranges::count(type.fields, at, &ByteField::size) > 0 ||
         std::ranges::any_of(met, isBetween);
}

/// Tells whether `at` is inside an array or a union that a C struct holds.
bool cutsArrayOrUnion(const ByteType& group, Bytes at) {
  return std::ranges::any_of(fieldsBetween(group, at, at + 1), [&](std::size_t index) {
    const ByteField& field = group.fields[index];
    if (at == field.offset || field.role == FieldRole::Filler) return false;
    return field.isArray || field.type->isUnion() || cutsArrayOrUnion(*field.type, at - field.offset);
  });
}

/// Bytes may cover several fields and the padding after each, or all the members of a union. Any others are a buffer of
/// the wrong length or in the wrong place.
bool isMisplacedBuffer(const ByteType& group, const std::vector<std::size_t>& met, Bytes begin, Bytes end) {
  if (group.isUnion()) return begin > 0 || end != std::ranges::max(group.fields, {}, &ByteField::size).size;
  const ByteField& first = group.fields[met.front()];
  const ByteField& last = group.fields[met.back()];
  if (met.size() == 1) return !first.isBits;
  const Bytes next = met.back() + 1 == group.fields.size() ? group.size : group.fields[met.back() + 1].offset;
  const bool startsInPadding = !first.isBits && first.role != FieldRole::Filler && first.offset != begin &&
                               !hasDataBetween(first, begin - first.offset, begin - first.offset + 1);
  const bool endsInPadding = endOfStorage(last) < end && end < next;
  return startsInPadding || endsInPadding || cutsArrayOrUnion(group, begin) || cutsArrayOrUnion(group, end);
}

}  // namespace

bool isByteArray(const ByteField& field) {
  return field.isArray && field.type->meaning == Meaning::Integer && field.type->size == 1;
}

bool isRawBytes(const ByteField& ours) {
  const ByteType& type = *ours.type;
  return isByteArray(ours) || type.meaning == Meaning::Opaque || type.meaning == Meaning::PackedIntegers ||
         (type.isGroup() && type.fields.empty());
}

bool coversWholeValues(const ByteField& ours, Bytes at, const ByteField& theirs) {
  return isBetweenValues(theirs, at) && isBetweenValues(theirs, at + ours.size);
}

Bytes endOfStorage(const ByteField& field) {
  return field.isBits ? roundUp(field.end(), field.type->size) : field.end();
}

std::optional<Leniency> excuseInField(const ByteField& field, Bytes at, const ByteField& theirs) {
  const ByteField ours = unwrap(field).value_or(field);
  const bool isOurFiller = ours.role == FieldRole::Filler;
  const bool isTheirFiller = theirs.role == FieldRole::Filler;
  const bool pointsToData = isLonePointer(ours) && theirs.isArray && (ours.size == theirs.size || theirs.count == 0);
  if (pointsToData && !(isOurFiller && isTheirFiller)) return std::nullopt;
  if (isTheirFiller || (isOurFiller && theirs.count == 0)) return Leniency::Filler;
  if (!coversWholeValues(ours, at, theirs)) return std::nullopt;
  if (isOurFiller) return Leniency::Filler;
  // Bytes over only a part of a struct have been held to its fields already, and those over a part of an array are a
  // buffer of the wrong length.
  if (theirs.type->isGroup() && ours.size < theirs.type->size) return std::nullopt;
  if (isByteArray(ours) && theirs.isArray && ours.size < theirs.size) return std::nullopt;
  const bool isOurRaw = isRawBytes(ours) && !isPointerInFull(theirs) && rawBytesMayCover(ours, theirs);
  if (isOurRaw || (ours.type->isGroup() && isByteArray(theirs))) return Leniency::RawBytes;
  return std::nullopt;
}

bool rawBytesFitAcross(const ByteField& ours, Bytes at, const ByteType& group, const std::vector<std::size_t>& met,
                       bool isAllThereIs) {
  const ByteField whole = Spot::around(group).field;
  return std::ranges::all_of(met, [&](std::size_t index) { return rawBytesMayCover(ours, group.fields[index]); }) &&
         coversWholeValues(ours, at, whole) && !isPointerInFull(whole) &&
         ((isAllThereIs && group.isUnion()) || !isMisplacedBuffer(group, met, at, at + ours.size));
}

}  // namespace clrlayout::native
