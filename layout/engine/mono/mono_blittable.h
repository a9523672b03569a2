#pragma once

#include <optional>

#include "layout/engine/loader/method_table.h"

namespace clrlayout::engine {

/// `native` is the type's marshaled layout. The base and the structs in the fields have been through stage 3.
std::optional<Cause> whyNotBlittableOnMono(const MethodTable& type, const Layout& native);

}  // namespace clrlayout::engine
