#pragma once

#include <string_view>
#include <vector>

#include "layout/csharp/lexing/lexer.h"
#include "layout/csharp/syntax/syntax.h"

/// Parses the members other than nested types. These functions throw ReadFailure.
namespace clrlayout::csharp {

/// Reads the declaration that follows the attributes and modifiers in `start`, and appends a member for each name
/// that it declares. `typeName` is what a constructor is called.
void parseMember(Lexer& lexer, const Member& start, std::string_view typeName, std::vector<Member>& members);

/// One accessor of a property, indexer or event.
struct Accessor {
  Span attributes;
  /// `get`, `set`, `init`, `add` or `remove`.
  Token keyword;
  bool hasBody = false;
};

/// Reads the accessors of a member again, in the order in which they are written. `=> value;` alone gives none.
std::vector<Accessor> parseAccessors(const SourceText& source, const Member& member);

/// Finds the `extern` local functions of a body, at any depth. The parser passes over bodies, so one is read here, and
/// only if the word occurs in it. A P/Invoke needs an attribute, so only statements that start with `[` can be one.
std::vector<Member> localExterns(const SourceText& source, Span body);

/// Reads an enum member, and the comma after it.
Member parseEnumMember(Lexer& lexer);

}  // namespace clrlayout::csharp
