#pragma once

#include "layout/model/type_decl.h"

namespace clrlayout::engine {

/// Tells whether loading `type` needs ever deeper instantiations, which the runtime refuses.
bool expandsForEver(const TypeRef& type, Target target);

}  // namespace clrlayout::engine
