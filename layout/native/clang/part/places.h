#pragma once

#include <clang/AST/Decl.h>
#include <clang/Basic/SourceManager.h>

#include "layout/native/clang/interface.h"

namespace clrlayout::native {

Place placeAt(clang::SourceLocation location, const clang::SourceManager& sources);

/// Tells the system's headers from those of the user and of other libraries.
bool isInSystemHeader(clang::SourceLocation location, const clang::SourceManager& sources, const ParseRequest& request);

/// Gives the comment that is about a declaration, with its markers. It gives nothing unless the request wants comments.
std::string commentOn(const clang::Decl& decl, const ParseRequest& request);

}  // namespace clrlayout::native
