#pragma once

#include "layout/native/clang/interface.h"
#include "layout/native/clang/part/unknown_code.h"

namespace clang {
class Parser;
}

namespace clrlayout::native {

/// Adds the wanted object-like macros to the unit's constants. The parser has reached the end of the unit, its
/// diagnostics are suppressed, and the enumerators are in `unit` already.
void readMacros(clang::Parser& parser, const UnknownCode& unknownCode, const ParseRequest& request, Unit& unit);

}  // namespace clrlayout::native
