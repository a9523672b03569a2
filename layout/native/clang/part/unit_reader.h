#pragma once

#include "layout/native/clang/interface.h"
#include "layout/native/clang/part/unknown_code.h"

namespace clang {
class Sema;
}

namespace clrlayout::native {

/// Copies the types, their layouts and the wanted functions out of a translation unit that has no errors.
void readUnit(clang::Sema& sema, const UnknownCode& unknownCode, const ParseRequest& request, Unit& unit);

}  // namespace clrlayout::native
