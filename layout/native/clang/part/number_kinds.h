#pragma once

#include <clang/AST/ASTContext.h>

#include <span>

#include "layout/native/clang/records.h"

/// What a number is beyond its size. A typedef counts only if a system header declares it and a standard fixes its
/// meaning: `int64_t` has a fixed width even where it is a `long`, but a library's `win32_handle_t` is what it stands
/// for.
namespace clrlayout::native {

Width widthOf(const clang::Type& integer, std::span<const Typedef> typedefs, const clang::ASTContext& context);

bool isCharacter(const clang::Type& integer, std::span<const Typedef> typedefs);

FloatFormat floatFormatOf(clang::QualType real, const clang::ASTContext& context);

}  // namespace clrlayout::native
