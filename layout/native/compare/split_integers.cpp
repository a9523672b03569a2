// Every target is little-endian, so pieces in order from low to high are the number. They must fill it exactly, and
// their names must not say that they are something else. So `uint Low, High` is a `uint64_t value`, and
// `uint High, Low` is not.

#include "layout/native/compare/split_integers.h"

#include <algorithm>
#include <map>

#include "layout/native/compare/field_names.h"
#include "layout/native/compare/fitting.h"

namespace clrlayout::native {
namespace {

bool mayBePiece(const Member& member) {
  return member.form == Form::Integer && !member.isArray && !member.element->is(Primitive::Bool) && !isText(member) &&
         !isFillerName(member.name);
}

bool isNamedHigh(const Member& member) {
  const std::string name = plainName(member.name);
  return name.find("high") != std::string::npos || name.find("upper") != std::string::npos || name.ends_with("hi");
}

bool isNamedLow(const Member& member) {
  const std::string name = plainName(member.name);
  return name.find("low") != std::string::npos || name.ends_with("lo");
}

/// Gives the size of the widest integer that starts at `at`, or 0. Structs in a union are not searched.
Bytes sizeOfIntegerAt(const Record& record, Bytes at) {
  Bytes widest = 0;
  for (const CField& field : fieldsNear(record, at, at + 1)) {
    const CType& type = *field.type;
    if (field.bitWidth > 0 || at < field.offset || at >= field.offset + field.size) continue;
    const Bytes inElement = (at - field.offset) % type.elementSize;
    if (type.record != nullptr && !record.isUnion) return sizeOfIntegerAt(*type.record, inElement);
    if (type.form == Form::Integer && inElement == 0) widest = std::max(widest, type.elementSize);
  }
  return widest;
}

}  // namespace

std::vector<bool> findIntegerPieces(std::span<const Member> members, std::span<const PlacedField* const> sameNamed,
                                    const Record& record) {
  std::vector<bool> isPiece(members.size());
  // These are the possible later pieces. They are keyed by offset and size, since explicit offsets may cut one number
  // in several ways.
  std::map<std::pair<Bytes, Bytes>, std::size_t> unnamed;
  for (std::size_t i = 0; i < members.size(); ++i) {
    if (sameNamed[i] == nullptr && mayBePiece(members[i]))
      unnamed.try_emplace({members[i].offset, members[i].size()}, i);
  }
  for (std::size_t i = 0; i < members.size() && !unnamed.empty(); ++i) {
    const Member& first = members[i];
    if (!mayBePiece(first) || (sameNamed[i] != nullptr && sameNamed[i]->offset != first.offset)) continue;
    const Bytes end = first.offset + sizeOfIntegerAt(record, first.offset);
    std::vector<std::size_t> pieces{i};
    for (Bytes reached = first.end(); reached < end; reached = members[pieces.back()].end()) {
      auto next = unnamed.find({reached, first.size()});
      if (next == unnamed.end()) next = unnamed.lower_bound({reached, 0});
      if (next == unnamed.end() || next->first.first != reached) break;
      pieces.push_back(next->second);
    }
    const Member& last = members[pieces.back()];
    if (pieces.size() == 1 || last.end() != end || isNamedHigh(first) || isNamedLow(last)) continue;
    // `int length, flags` for a `size_t length` is a field that is too narrow, and `length, lengthHigh` is not.
    if (sameNamed[i] != nullptr && !isNamedHigh(last)) continue;
    for (const std::size_t piece : pieces) isPiece[piece] = true;
  }
  return isPiece;
}

}  // namespace clrlayout::native
