#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "layout/csharp/lexing/keywords.h"
#include "layout/csharp/lexing/scanner.h"
#include "layout/model/type_decl.h"

namespace clrlayout::csharp {

enum class TokenKind : std::uint8_t { End, Word, Number, Character, String, Punctuation };

struct Token {
  /// As written, but for an identifier the name that it stands for.
  std::string_view text;
  Span span;
  Modifiers modifier = 0;
  TokenKind kind = TokenKind::End;
  WordKind word = WordKind::Identifier;
  /// Written with `@` or escapes, so never a keyword.
  bool isEscaped = false;

  /// A keyword or punctuation. `>` is always a token of its own, and so are the two halves of `<<`.
  bool is(std::string_view wanted) const { return text == wanted && !isEscaped; }
  bool is(char wanted) const { return text.size() == 1 && text.front() == wanted; }
  bool isAnyOf(std::initializer_list<std::string_view> wanted) const {
    for (const std::string_view one : wanted) {
      if (is(one)) return true;
    }
    return false;
  }

  bool isEnd() const { return kind == TokenKind::End; }
  bool isIdentifier() const { return kind == TokenKind::Word && word == WordKind::Identifier; }
  bool isTypeKeyword() const { return word == WordKind::TypeKeyword; }
  bool opensGroup() const { return is('(') || is('[') || is('{'); }
  bool closesGroup() const { return is(')') || is(']') || is('}'); }
};

/// Thrown where text cannot be read, and caught at the declaration that this costs.
using ReadFailure = DefinitionProblem;

/// Makes tokens on demand. A copy is a bookmark: assigning it back undoes what was read since.
class Lexer {
 public:
  /// For the first reading of a file.
  explicit Lexer(Preprocessor& preprocessor);
  /// Reads a part of a file again.
  Lexer(const SourceText& source, Span span);

  Token token;

  const SourceText& source() const { return scanner_.source(); }
  /// From `begin` to the end of the last token that was passed.
  Span since(std::uint32_t begin) const { return {begin, previousEnd_ < begin ? begin : previousEnd_}; }

  void advance() { readFrom(token.span.end); }
  Token take();
  Token peek() const;

  template <typename Text>
  bool accept(Text wanted) {
    if (!token.is(wanted)) return false;
    advance();
    return true;
  }

  /// Passes the bracket that is the current token, and all up to its partner. False if it has none.
  bool trySkipGroup();

  /// These throw ReadFailure.
  void expect(char wanted);
  Token expectIdentifier();
  /// As `trySkipGroup`. Returns what lies between the brackets.
  Span skipGroup(char open);
  [[noreturn]] void failExpecting(std::string_view what) const;
  [[noreturn]] void fail(std::string message) const;

 private:
  void readFrom(std::uint32_t offset);
  const char* readWord(const char* start);
  const char* readOther(const char* start);

  Scanner scanner_;
  std::uint32_t limit_;
  std::uint32_t previousEnd_ = 0;
};

/// The tokens of `span`, without comments and with a space only where it is needed or usual.
std::string spell(const SourceText& source, Span span);

}  // namespace clrlayout::csharp
