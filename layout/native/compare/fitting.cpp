// A number fits a C number of its size and kind, where a pointer is an integer. An integer also fits any bit-fields,
// and a whole struct or several array elements of integers. A struct fits if its fields do. Raw bytes, on either side,
// fit anything that they do not cut in two. Characters and true pointers are neither bytes nor groups of smaller
// things: each needs a C element of its own size.
//
// Against `struct { uint8_t r, g, b, a; float x, y; }`:
//
//     Vector2 at offset 4          fits, since its X and Y each lie on a float
//     fixed byte[8] at offset 4    fits, since raw bytes may cover whole numbers
//     fixed byte[6] at offset 4    does not, since it ends inside y
//     int at offset 4              does not, since x is floating-point

#include "layout/native/compare/fitting.h"

#include <algorithm>

#include "layout/native/compare/field_names.h"

namespace clrlayout::native {
namespace {

/// Gives the size of a field, where a flexible array member counts as endless.
Bytes extentOf(const CField& field) {
  return field.type->count == 0 ? INT64_MAX / 4 : field.size;
}

bool overlaps(const CField& field, Bytes begin, Bytes end) {
  return field.offset < end && begin < field.offset + extentOf(field);
}

/// Vector128, Int128 and Half keep their bits in fields that say nothing of what they are.
bool hasOpaqueFields(const TypeLayout& type) {
  const TypeDecl* decl = type.type->decl;
  if (decl == nullptr || type.managed->fields.empty()) return true;
  return decl->assembly->isFramework &&
         (decl->nameSpace == "System.Runtime.Intrinsics" || decl->name == "Vector`1" || decl->name == "Half" ||
          decl->name.ends_with("Int128") || decl->name == "Decimal");
}

bool isRawBytes(const Member& member) {
  if (member.form == Form::Record) return member.nested == nullptr || hasOpaqueFields(*member.nested);
  const bool isBytes = member.isArray && member.elementSize == 1 && !isText(member);
  return member.form != Form::Float && (isBytes || isFillerName(member.name));
}

/// Tells whether a member may lie where C has only padding. One that is private or starts with `_` is taken to fill it.
bool mayBePadding(const Member& member) {
  const FieldDecl& decl = *member.field->decl;
  if (member.isArray && isText(member)) return true;
  return member.form != Form::Float &&
         (member.name.starts_with('_') || (decl.access == Access::Private && decl.name == member.name));
}

}  // namespace

std::span<const CField> fieldsNear(const Record& record, Bytes begin, Bytes end) {
  const std::vector<CField>& fields = record.fields;
  if (record.isUnion) return fields;
  const auto last = std::ranges::partition_point(fields, [&](const CField& field) { return field.offset < end; });
  auto first = std::partition_point(fields.begin(), last, [&](const CField& field) { return field.offset < begin; });
  while (first != fields.begin() && overlaps(first[-1], begin, end)) --first;
  return {first, last};
}

std::optional<PlacedField> firstFieldIn(const Record& record, Bytes begin, Bytes end) {
  if (begin >= end || (record.isUnion && begin > 0)) return std::nullopt;
  for (const CField& field : fieldsNear(record, begin, end)) {
    if (field.size == 0 || !overlaps(field, begin, end) || isFillerName(field.name)) continue;
    const bool isWhole = field.offset >= begin && !field.name.empty();
    if (isWhole || field.type->record == nullptr || field.type->isArray) return PlacedField{&field, field.offset};
    if (auto inner = firstFieldIn(*field.type->record, begin - field.offset, end - field.offset)) {
      inner->offset += field.offset;
      return inner;
    }
  }
  return std::nullopt;
}

bool confusesPointerAndData(const Member& member, const CField& field, LayoutView view) {
  const CType& type = *field.type;
  if (isFillerName(member.name) || isFillerName(field.name)) return false;
  if (type.isArray) return isSurelyPointer(member) && !member.isArray && type.width != Width::Pointer;
  if (type.form != Form::Pointer) return false;
  const bool isWrapped = member.nested != nullptr && layoutIn(*member.nested, view)->fields.size() == 1;
  const Member data = isWrapped ? membersOf(*member.nested, view).front() : member;
  return data.isArray && data.elementSize < type.elementSize;
}

bool Fitting::partsFit(const Member& member, Bytes at, const auto& place) {
  return std::ranges::all_of(membersOf(*member.nested, view_),
                             [&](const Member& part) { return fits(part, at + part.offset, place); });
}

bool Fitting::fits(const Member& member, Bytes at, const Record& record) {
  if (isRawBytes(member)) return isBoundary(record, at) && isBoundary(record, at + member.size());
  for (std::int64_t done = 0; done < member.count;) {
    const std::int64_t fitted = fitInRecord(member, at + done * member.elementSize, member.count - done, record);
    if (fitted == 0) return false;
    done += fitted;
  }
  return true;
}

bool Fitting::fits(const Member& member, Bytes at, const CField& field) {
  if (at < 0 || at + member.size() > extentOf(field)) return false;
  if (isRawBytes(member)) return isBoundary(field, at) && isBoundary(field, at + member.size());
  // Storage that C declares as bytes may be declared in larger integers in C#.
  if (member.isArray && member.form == Form::Integer && field.type->elementSize == 1 && member.size() == field.size &&
      !isText(member)) {
    return true;
  }
  for (std::int64_t done = 0; done < member.count;) {
    const std::int64_t fitted = fitInField(member, at + done * member.elementSize, member.count - done, field);
    if (fitted == 0) return false;
    done += fitted;
  }
  return true;
}

std::int64_t Fitting::fitInRecord(const Member& member, Bytes at, std::int64_t count, const Record& record) {
  const Bytes end = at + member.elementSize;
  bool meetsBits = false;
  bool meetsOthers = false;
  for (const CField& field : fieldsNear(record, at, end)) {
    if (++steps_ > kMostSteps) return 0;
    if (!overlaps(field, at, end)) continue;
    if (field.bitWidth > 0) {
      meetsBits = true;
    } else if (const std::int64_t fitted = fitInField(member, at - field.offset, count, field)) {
      return fitted;
    } else {
      meetsOthers |= !isFillerName(field.name);
    }
  }
  if (member.nested != nullptr) return partsFit(member, at, record) ? 1 : 0;
  if (member.form == Form::Float || end > record.size) return 0;
  // No one field holds the integer. It may still cover bit-fields, or lie in padding.
  return (meetsBits ? record.isUnion || !meetsOthers : !meetsOthers && mayBePadding(member)) ? 1 : 0;
}

std::int64_t Fitting::fitInField(const Member& member, Bytes at, std::int64_t count, const CField& field) {
  const CType& type = *field.type;
  if (++steps_ > kMostSteps || at < 0 || at + member.elementSize > extentOf(field) || type.elementSize == 0) return 0;
  const std::int64_t room = std::min(count, (extentOf(field) - at) / std::max<Bytes>(member.elementSize, 1));
  const bool isSameStride = member.elementSize == type.elementSize;
  if (isFillerName(field.name)) return room;
  if (member.nested != nullptr && type.isArray && type.elementSize == 1) return room;

  const Bytes inElement = at % type.elementSize;
  const bool isIndivisible = isText(member) || isSurelyPointer(member);
  const bool isWholeElements = !isIndivisible && inElement == 0 &&
                               (isSameStride || (!member.isArray && member.elementSize % type.elementSize == 0));
  if (isWholeElements && (member.nested == nullptr || type.record == nullptr) && !holdsFloats(member) &&
      !holdsFloats(type)) {
    return room;
  }
  if (type.record != nullptr && inElement + member.elementSize <= type.elementSize) {
    const std::int64_t fitted = fitInRecord(member, inElement, room, *type.record);
    return fitted > 0 && isSameStride ? room : fitted;
  }
  if (member.nested != nullptr) {
    if (!partsFit(member, at, field)) return 0;
    return member.elementSize % type.elementSize == 0 ? room : 1;
  }
  return isSameStride && inElement == 0 && (member.form == Form::Float) == (type.form == Form::Float) ? room : 0;
}

bool Fitting::isBoundary(const Record& record, Bytes at) {
  if (at <= 0 || record.isUnion) return true;
  return std::ranges::all_of(fieldsNear(record, at, at + 1), [&](const CField& field) {
    return !overlaps(field, at, at + 1) || isBoundary(field, at - field.offset);
  });
}

bool Fitting::isBoundary(const CField& field, Bytes at) {
  const CType& type = *field.type;
  if (field.bitWidth > 0 || type.elementSize == 0 || isFillerName(field.name)) return true;
  return type.record != nullptr ? isBoundary(*type.record, at % type.elementSize) : at % type.elementSize == 0;
}

bool Fitting::holdsFloats(const Member& member) {
  if (member.nested == nullptr || ++steps_ > kMostSteps) return member.form == Form::Float;
  return std::ranges::any_of(membersOf(*member.nested, view_), [&](const Member& part) { return holdsFloats(part); });
}

bool Fitting::holdsFloats(const CType& type) {
  if (type.record == nullptr || ++steps_ > kMostSteps) return type.form == Form::Float;
  return std::ranges::any_of(type.record->fields, [&](const CField& field) { return holdsFloats(*field.type); });
}

}  // namespace clrlayout::native
