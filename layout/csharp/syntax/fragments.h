#pragma once

#include <string_view>
#include <vector>

#include "layout/csharp/syntax/syntax.h"
#include "layout/csharp/syntax/type_syntax.h"

/// The pieces of grammar that several kinds of declaration share. All throw ReadFailure.
namespace clrlayout::csharp {

/// Passes any number of `[...]` sections.
Span skipAttributes(Lexer& lexer);

/// `ref readonly` gives only the modifier `ref`, and sets `isRefReadOnly`.
Modifiers parseModifiers(Lexer& lexer, bool* isRefReadOnly = nullptr);

/// Passes an expression, up to a comma, semicolon or closing bracket. Fails where it has run into the next declaration.
Span skipExpression(Lexer& lexer);

/// Reads any number of `where` clauses, and marks those of `parameters` that are constrained to value types.
void parseConstraints(Lexer& lexer, std::vector<TypeParameter>& parameters);

struct Parameter {
  std::string_view name;
  std::uint32_t nameOffset = 0;
  Span attributes;
  Span type;
  RefKind refKind = RefKind::None;
};

/// Reads a list without its brackets. If it ends in `__arglist`, that sets `isVarArg`.
std::vector<Parameter> parseParameters(const SourceText& source, Span list, bool* isVarArg = nullptr);

struct AttributeSyntax {
  /// This is "field" in `[field: X]`.
  std::string_view target;
  Span name;
  /// The last identifier of the name, which is enough to pass over most attributes.
  std::string_view simpleName;
  Span arguments;
};

std::vector<AttributeSyntax> parseAttributes(const SourceText& source, Span sections);

struct AttributeArgument {
  /// This is set for `Name = value`, but not for `name: value`.
  std::string_view property;
  Span value;
};

std::vector<AttributeArgument> parseArguments(const SourceText& source, Span list);

}  // namespace clrlayout::csharp
