#pragma once

#include <string>
#include <string_view>

#include "layout/model/type_ref.h"

namespace clrlayout::baseline {

/// Gives a few hexadecimal digits that stand for `text`, and are the same on every machine.
std::string digestOf(std::string_view text);

/// Gives a digest of what a named type declares, which does not depend on its own name. It is empty if the declaration
/// cannot be read. Source and its assembly give the same one.
std::string digestOfDeclaration(const TypeRef& type);

}  // namespace clrlayout::baseline
