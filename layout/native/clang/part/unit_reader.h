#pragma once

#include "layout/native/clang/interface.h"

namespace clang {
class Sema;
}

namespace clrlayout::native {

/// Copies the types, their layouts and the wanted functions out of a translation unit that has no errors.
void readUnit(clang::Sema& sema, const ParseRequest& request, Unit& unit);

}  // namespace clrlayout::native
