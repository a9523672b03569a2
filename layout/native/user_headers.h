#pragma once

#include <vector>

#include "layout/native/clang/clang_part.h"
#include "layout/native/compare/members.h"
#include "layout/native/waivers/discrepancies.h"

namespace clrlayout::native {

/// Has Clang read the user's headers, and pairs and compares each program's types with them. It adds to all of `result`
/// but its discrepancies. If `result.headers` is set and has all that is needed, Clang is not run.
PairedTypes checkAgainstUserHeaders(const LoadedClang& clang, const Snapshot& snapshot,
                                    const std::vector<ProgramTypes>& programs, const CrosscheckOptions& options,
                                    CrosscheckResult& result);

}  // namespace clrlayout::native
