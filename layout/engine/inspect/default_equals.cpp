#include "layout/engine/inspect/default_equals.h"

#include "layout/engine/loader/runtime_model.h"

namespace clrlayout {

std::optional<Cause> whyDefaultEqualsIsSlow(const TypeLayout& type) {
  if (!type.managed || type.definition == nullptr || type.shape != Shape::Struct) return std::nullopt;
  return engine::modelOf(type.platform).whyEqualsComparesFields(type);
}

}  // namespace clrlayout
