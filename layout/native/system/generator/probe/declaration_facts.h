#pragma once

#include <clang/AST/ASTContext.h>

#include "layout/native/system/generator/probe/fact.h"

namespace clrlayout::probe {

/// Adds the types, their layouts, the functions and the variables that the headers of a translation unit declare.
void addDeclarationFacts(const clang::ASTContext& context, std::vector<Fact>& facts);

}  // namespace clrlayout::probe
