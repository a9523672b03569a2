#pragma once

#include <optional>

#include "layout/engine/loader/class_loader.h"

namespace clrlayout::engine {

/// Gives the load failure that a generic type has whatever its type arguments are. `loader` must load open types.
std::optional<LayoutError> failureOfEveryInstantiation(const TypeDecl& definition, ClassLoader& loader);

}  // namespace clrlayout::engine
