#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "layout/model/type_table.h"

namespace clrlayout::framework {

/// Gives the type that has this identifier in the catalog, or null.
using TypeFinder = std::function<const TypeDecl*(std::string_view identifier)>;

/// Reads the options and fields of `decl`. `line` is what follows the platforms on one of its `has` lines.
TypeDefinition parseDefinition(std::string_view line, const TypeDecl& decl, TypeTable& types, const TypeFinder& find);

/// Reads a decimal number. The catalog is generated, so the digits are not checked.
std::int64_t parseNumber(std::string_view digits);

}  // namespace clrlayout::framework
