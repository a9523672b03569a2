#include "layout/native/compare/explain/counterparts.h"

#include <algorithm>

namespace clrlayout::native {
namespace {

constexpr std::size_t kMostCounterparts = 32;

void addCounterpartsInGroup(const Spot& group, Bytes from, std::vector<Spot>& found);

void addCounterparts(Spot spot, Bytes from, std::vector<Spot>& found) {
  const ByteField field = spot.field;
  if (field.offset >= from) found.push_back(spot);
  const Bytes stride = field.type->size;
  if (field.isArray && (field.count == 0 || stride == 0)) return;
  if (field.isArray) {
    spot.field = field.element();
    spot.field.offset += std::max<Bytes>(from - field.offset, 0) / stride * stride;
    spot.isAtEnd = false;
    if (spot.field.offset >= from) found.push_back(spot);
  }
  const std::size_t before = found.size();
  if (field.type->isGroup()) addCounterpartsInGroup(spot, from, found);
  // The rest of this element has nothing, so the next one is due.
  if (spot.field.offset < from && found.size() == before && spot.field.end() < field.end()) {
    spot.field.offset += stride;
    addCounterparts(spot, from, found);
  }
}

void addCounterpartsInGroup(const Spot& group, Bytes from, std::vector<Spot>& found) {
  const ByteType& type = *group.field.type;
  if (type.isUnion() && group.field.offset < from) return;
  const std::size_t before = found.size();
  for (std::size_t i = firstFieldReaching(type, from - group.field.offset); i < type.fields.size(); ++i) {
    if (found.size() >= kMostCounterparts || (found.size() > before && !type.isUnion())) return;
    if (type.fields[i].role != FieldRole::Filler) addCounterparts(group.child(i), from, found);
  }
}

std::optional<Spot> fillerIn(const Spot& group, Bytes begin, Bytes end) {
  const ByteType& type = *group.field.type;
  if (type.isUnion()) return std::nullopt;
  for (const std::size_t index : fieldsBetween(type, begin - group.field.offset, end - group.field.offset)) {
    Spot spot = group.child(index);
    const ByteField& field = spot.field;
    if (field.role == FieldRole::Filler && begin <= field.offset && field.end() <= end) return spot;
    const bool isCut = field.offset < begin || field.end() > end;
    if (auto inner = isCut && !field.isArray ? fillerIn(spot, begin, end) : std::nullopt) return inner;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Spot> counterpartsFrom(const ByteType& group, Bytes from) {
  std::vector<Spot> found;
  addCounterpartsInGroup(Spot::around(group), from, found);
  return found;
}

std::optional<Spot> fillerBetween(const ByteType& group, Bytes begin, Bytes end) {
  return fillerIn(Spot::around(group), begin, end);
}

Bytes endOfBitFields(const ByteType& group, const Spot& bits) {
  const Spot holder = Spot::around(group).follow({bits.route.begin(), bits.route.end() - 1});
  const std::vector<ByteField>& fields = holder.field.type->fields;
  Bytes end = 0;
  for (std::size_t i = bits.route.back(); i < fields.size() && fields[i].isBits; ++i)
    end = std::max(end, fields[i].end());
  return holder.field.offset + end;
}

}  // namespace clrlayout::native
