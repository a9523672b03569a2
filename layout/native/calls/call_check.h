#pragma once

#include <vector>

#include "layout/native/calls/call_comparison.h"
#include "layout/native/pairing/header_check.h"

namespace clrlayout::native {

/// Compares one program's P/Invokes and callbacks with one target's headers. `types` is what pairing made of the same.
std::vector<CallComparison> checkCalls(const ProgramTypes& program, const NameIndex& names, const HeaderCheck& types,
                                       const CrosscheckOptions& options);

}  // namespace clrlayout::native
