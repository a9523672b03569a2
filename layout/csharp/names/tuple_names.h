#pragma once

#include <string>
#include <vector>

#include "layout/csharp/names/binder.h"

namespace clrlayout::csharp {

/// Gives FieldDecl::tupleElementNames for `type`, which is what `written` has been bound to in `context`.
std::vector<std::string> tupleElementNamesOf(Binder& binder, const TypeRef& type, Span written, const Context& context);

}  // namespace clrlayout::csharp
