#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "layout/native/compare/explain/remedy.h"
#include "layout/native/number_types.h"

namespace clrlayout::native {

/// Chooses the declaration for a remedy that retypes or adds a field. `natives` has the type of its C field on each
/// target, and `structName` is the C# type for that if it is a struct. Gives nothing if no declaration suits them all.
std::optional<Declaration> declarationFor(const Remedy& remedy, std::span<const CTypeOnTarget> natives,
                                          CSharpLevel level, std::string_view structName);

}  // namespace clrlayout::native
