#include "layout/native/compare/verify/value_fits.h"

namespace clrlayout::native {
namespace {

/// Bytes may stand for anything, and numbers for the storage of a struct. The structs behind two pointers have a
/// comparison of their own, and so have two functions.
Fit fitOfPointees(const Pointee& ours, const Pointee& theirs) {
  using enum Pointee::Kind;
  if (ours.kind == Unknown || theirs.kind == Unknown || ours == theirs) return exactFit();
  if (ours.kind == Function) return {};
  if (ours.kind == ConvertedText) return {theirs.kind == Integers && theirs.size == ours.size};
  if (ours.kind == Characters && theirs.kind == Integers) {
    return theirs.size == ours.size ? exactFit() : lenientFit(Leniency::CharacterPointer);
  }
  return {ours.size == 1 || theirs.size == 1 || theirs.kind == Record};
}

Fit fitOfEqualSizes(const ByteType& ours, const ByteType& theirs) {
  const bool isInteger = theirs.meaning == Meaning::Integer;
  const bool isPointer = theirs.meaning == Meaning::Pointer;
  switch (ours.meaning) {
    case Meaning::Integer: return isPointer ? lenientFit(Leniency::PointerAsInteger) : Fit{isInteger};
    case Meaning::Boolean:
    case Meaning::Character: return {isInteger};
    case Meaning::Word:
    case Meaning::UnsignedWord: return {isInteger || isPointer};
    case Meaning::Pointer:
      if (isInteger) return lenientFit(Leniency::PointerAsInteger);
      return isPointer ? fitOfPointees(ours.pointee, theirs.pointee) : Fit();
    case Meaning::Float:
    case Meaning::BrainFloat: return {ours.meaning == theirs.meaning};
    default: return {};
  }
}

}  // namespace

Fit exactFit() {
  return {.holds = true};
}

Fit lenientFit(Leniency leniency) {
  return exactFit().allow(leniency);
}

bool holdsOnlyIntegers(const ByteType& type) {
  return !type.holdsFloats && !type.holdsPointers;
}

bool isLonePointer(const ByteField& field) {
  return field.type->mayBePointer() && !field.isArray;
}

bool pointerMayBeElement(const ByteType& pointer, const ByteField& array) {
  const Meaning element = array.type->meaning;
  if (element == Meaning::Integer) {
    return pointer.meaning == Meaning::UnsignedWord || (pointer.meaning == Meaning::Word && array.count > 1);
  }
  return array.count > 0 || element == Meaning::Pointer;
}

Fit fitOfValue(const ByteField& ours, Bytes at, const ByteType& theirs) {
  const ByteType& type = *ours.type;
  if (type.size == theirs.size && !theirs.isGroup()) return at == 0 ? fitOfEqualSizes(type, theirs) : Fit();
  if (type.meaning != Meaning::Integer || !holdsOnlyIntegers(theirs)) return {};
  if (at == 0 && type.size % theirs.size == 0) {
    // An array of other integers than C's is an array of the wrong type, unless C's are plain bytes.
    if (!ours.isArray || type.size == theirs.size) return lenientFit(Leniency::MergedIntegers);
    return theirs.size == 1 ? lenientFit(Leniency::RawBytes) : Fit();
  }
  if (ours.isArray || ours.role == FieldRole::Filler || theirs.isGroup() || at + type.size > theirs.size) return {};
  Fit piece = lenientFit(Leniency::SplitInteger);
  piece.splitBefore = at;
  piece.splitAfter = theirs.size - at - type.size;
  return piece;
}

}  // namespace clrlayout::native
