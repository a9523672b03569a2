#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "layout/csharp/lexing/lexer.h"

/// A rough reading of all of a file, bodies too, for questions about which names appear together.
namespace clrlayout::csharp {

/// The tokens between two of `;`, `{` and `}`. The braces of an initializer do not end it.
struct Statement {
  std::vector<Token> tokens;
  /// The innermost type that it is in.
  std::string_view owner;
  /// It stands directly in that type.
  bool isMember = false;
  /// The type that it starts, if any.
  std::string_view declaredType;
};

/// With every branch of `#if`, and the expressions inside interpolated strings.
std::vector<Statement> splitIntoStatements(const SourceText& source);

/// Where `tokens[name]` is declared, as in `Span<int> name =`, the index at which its type starts. Else `name`.
std::size_t startOfDeclaredType(const std::vector<Token>& tokens, std::size_t name);

}  // namespace clrlayout::csharp
