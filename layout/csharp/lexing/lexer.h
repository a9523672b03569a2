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
  /// The token as it is written. For an identifier it is the name that is meant, so `@class` gives "class".
  std::string_view text;
  Span span;
  Modifiers modifier = 0;
  TokenKind kind = TokenKind::End;
  WordKind word = WordKind::Identifier;
  /// The word is written with `@` or with escapes, and is therefore never a keyword.
  bool isEscaped = false;

  /// Tests for a keyword or punctuation. `>` is always a token of its own, and so is each half of `<<`, because they
  /// may belong to type arguments.
  bool is(std::string_view wanted) const {
    // The first character mostly decides, which saves a call of memcmp.
    return text.size() == wanted.size() && (text.empty() || text.front() == wanted.front()) && text == wanted &&
           !isEscaped;
  }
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

/// This is thrown where text cannot be read. The parser catches it, and gives up only the enclosing declaration.
using ReadFailure = DefinitionProblem;

/// Makes tokens on demand, and keeps only the current one. A copy serves as a bookmark, for looking ahead:
///
///     Lexer ahead = lexer;
///     if (tryParseType(ahead, nullptr)) lexer = ahead;
class Lexer {
 public:
  /// Reads a file for the first time, which evaluates its directives and reports its errors.
  explicit Lexer(Preprocessor& preprocessor);
  /// Reads a part of a file again.
  Lexer(const SourceText& source, Span span);

  Token token;

  const SourceText& source() const { return scanner_.source(); }
  /// Gives the span from `begin` to the end of the last token that was passed.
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

  /// Passes the current token, an opening bracket, and everything up to its partner. Returns false if it has none.
  bool trySkipGroup();

  /// The functions from here on throw ReadFailure where the text is not what they ask for.
  void expect(char wanted);
  Token expectIdentifier();
  /// Passes a group that starts with `open`, and returns what lies between its brackets.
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

/// Spells the tokens of `span`, without comments and with a space only where it is needed or usual.
std::string spell(const SourceText& source, Span span);

}  // namespace clrlayout::csharp
