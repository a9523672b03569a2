#pragma once

#include "layout/native/clang/clang_part.h"
#include "layout/native/compare/members.h"
#include "layout/native/crosscheck.h"

namespace clrlayout::native {

/// Compares each type with what Clang makes of its natural C++ equivalent, and adds the comparisons to `result`.
void checkAgainstNaturalCpp(const LoadedClang& clang, const std::vector<ProgramTypes>& programs,
                            const CrosscheckOptions& options, CrosscheckResult& result);

}  // namespace clrlayout::native
