#pragma once

#include <optional>
#include <span>

#include "layout/csharp/names/declarations.h"

/// The way from the model back to the syntax that it was read from. The trees keep spans, so a caller can read any
/// fragment again with `Lexer(part.source(), span)`, under the same `#if` symbols and without the rest of the file.
namespace clrlayout::csharp {

/// Gives the declarations of a type in the compiler's order: one, or several if it is partial. A type that does not
/// come from C# source has none.
std::span<const Part> partsOf(const TypeDecl& decl);

struct MemberSyntax {
  const Part* part = nullptr;
  const Member* member = nullptr;
};

/// Finds the member of `owner` whose name is at `location`, which is that of a FieldDecl, ConstantDecl or
/// NativeImport. The parameters of a primary constructor and local functions are not members.
std::optional<MemberSyntax> memberAt(const TypeDecl& owner, SourceLocation location);

/// Tells whether `#if` turns off any code inside a type's declarations.
bool hasDisabledCode(const TypeDecl& decl);

}  // namespace clrlayout::csharp
