#pragma once

#include <optional>

#include "layout/engine/loader/method_table.h"
#include "layout/engine/loader/runtime_model.h"

namespace clrlayout::engine {

/// Gives the first thing that keeps a declared type from being blittable, or nothing if it is blittable. Its base and
/// the structs in its fields have been through stage 1.
std::optional<Cause> whyNotBlittable(const MethodTable& type, const RuntimeTraits& traits);

}  // namespace clrlayout::engine
