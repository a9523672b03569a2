#include "layout/native/compare/verify/byte_type.h"

#include <algorithm>

namespace clrlayout::native {

bool ByteField::isEndless() const {
  return isLast && (isArray ? count == 0 : type->endsOpen);
}

ByteField ByteField::element() const {
  return {.type = type, .offset = offset, .size = type->size, .alignment = alignment, .role = role};
}

bool leadsThrough(const Route& route, const Route& start) {
  return std::ranges::mismatch(start, route).in1 == start.end();
}

Spot Spot::around(const ByteType& group) {
  return {.field = {.type = &group, .size = group.size, .alignment = group.alignment, .isLast = true}};
}

Spot Spot::child(std::size_t index) const {
  Spot inner{field.type->fields.at(index), route, isInUnion || field.type->isUnion()};
  inner.field.offset += field.offset;
  inner.route.push_back(index);
  inner.isAtEnd = isAtEnd && !field.isArray && inner.field.isLast;
  return inner;
}

Spot Spot::follow(const Route& steps) const {
  Spot reached = *this;
  for (const std::size_t step : steps) reached = reached.child(step);
  return reached;
}

bool liesOn(const ByteField& ours, const ByteField& theirs) {
  return theirs.isBits ? ours.offset <= theirs.offset && theirs.end() <= ours.end() : ours.offset == theirs.offset;
}

std::size_t firstFieldReaching(const ByteType& group, Bytes begin) {
  if (group.isUnion()) return 0;
  const std::vector<ByteField>& fields = group.fields;
  auto first = std::ranges::partition_point(fields, [&](const ByteField& field) { return field.offset < begin; });
  while (first != fields.begin() && first[-1].offset + first[-1].extent() > begin) --first;
  return static_cast<std::size_t>(first - fields.begin());
}

std::vector<std::size_t> fieldsBetween(const ByteType& group, Bytes begin, Bytes end) {
  std::vector<std::size_t> found;
  for (std::size_t i = firstFieldReaching(group, begin); i < group.fields.size() && group.fields[i].offset < end; ++i) {
    const ByteField& field = group.fields[i];
    if (field.offset + field.extent() > std::max(begin, field.offset)) found.push_back(i);
  }
  return found;
}

}  // namespace clrlayout::native
