#include "layout/native/abi/value.h"

#include <algorithm>

namespace clrlayout::native::abi {

bool Value::hasUnalignedLeaf() const {
  return std::ranges::any_of(leaves, [](const Leaf& leaf) { return leaf.offset % leaf.size != 0; });
}

bool Value::hasLeaf(Leaf::Kind kind) const {
  return std::ranges::find(leaves, kind, &Leaf::kind) != leaves.end();
}

std::optional<Leaf> Value::homogeneousLeaf() const {
  if (leaves.empty() || isNeverHomogeneous) return std::nullopt;
  const Leaf first = leaves.front();
  if (first.kind == Leaf::Kind::Integer || size > 4 * first.size) return std::nullopt;
  Bytes end = 0;
  for (const Leaf& leaf : leaves) {
    if (leaf.kind != first.kind || leaf.size != first.size || leaf.offset > end) return std::nullopt;
    end = leaf.offset + leaf.size;
  }
  return end == size && !hasUnalignedLeaf() ? std::optional(first) : std::nullopt;
}

void Value::addField(const Value& field, Bytes offset, std::int64_t count) {
  if (size > kLargestInspected) return;
  if (doubt == Doubt::None) doubt = field.doubt;
  isKeptInMemory = isKeptInMemory || field.isKeptInMemory;
  hasOddField = hasOddField || field.hasOddField;
  isNeverHomogeneous = isNeverHomogeneous || !field.homogeneousLeaf();
  for (std::int64_t i = 0; i < count && field.size > 0 && offset < size; ++i, offset += field.size) {
    for (const Leaf& leaf : field.leaves) addLeaf({offset + leaf.offset, leaf.size, leaf.kind, leaf.isFiller});
  }
}

void Value::addLeaf(Leaf leaf) {
  if (size > kLargestInspected || leaf.offset + leaf.size > size) return;
  const auto place = std::ranges::lower_bound(leaves, leaf);
  if (place == leaves.end() || *place != leaf) leaves.insert(place, leaf);
}

}  // namespace clrlayout::native::abi
