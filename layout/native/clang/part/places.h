#pragma once

#include <clang/Basic/SourceManager.h>

#include "layout/native/clang/interface.h"

namespace clrlayout::native {

Place placeAt(clang::SourceLocation location, const clang::SourceManager& sources);

/// Tells the system's headers from those of the user and of other libraries.
bool isInSystemHeader(clang::SourceLocation location, const clang::SourceManager& sources, const ParseRequest& request);

}  // namespace clrlayout::native
