#include "layout/engine/inspect/order_effects.h"

#include <algorithm>

#include "layout/engine/loader/runtime_model.h"

namespace clrlayout {

bool keepsDeclaredOrder(const FieldLayout& field, const TypeLayout& type) {
  return engine::modelOf(type.platform).keepsDeclaredOrder(field, type);
}

engine::SizeRounding costRoundingOf(const TypeLayout& type) {
  const engine::RuntimeModel& model = engine::modelOf(type.platform);
  const engine::SizeRounding own = model.sizeRoundingOf(type);
  if (type.isValueType()) return own;
  // Both multiples are powers of two, and the header is a multiple of the allocator's. So the two roundings make one.
  const engine::SizeRounding& allocation = model.traits.allocation;
  const Bytes header = 2 * model.traits.pointerSize;
  return {.least = std::max(own.least, allocation.least - header),
          .multiple = std::max(own.multiple, allocation.multiple)};
}

}  // namespace clrlayout
