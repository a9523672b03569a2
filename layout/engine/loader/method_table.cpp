#include "layout/engine/loader/method_table.h"

#include <utility>

namespace clrlayout::engine {

void fail(MethodTable& type, LayoutError error) {
  if (type.error) return;
  if (error.location.file == nullptr && type.type->decl != nullptr) error.location = type.decl().location;
  type.error = std::move(error);
}

}  // namespace clrlayout::engine
