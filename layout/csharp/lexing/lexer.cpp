#include "layout/csharp/lexing/lexer.h"

#include <fmt/core.h>

#include "layout/csharp/lexing/characters.h"
#include "layout/csharp/lexing/preprocessor.h"

namespace clrlayout::csharp {
namespace {

/// Passes a number with its suffix, without checking it. The dot in `1.ToString()` and the plus in `0xE+1` end it.
const char* skipNumber(const char* at) {
  const bool isHex = *at == '0' && (at[1] == 'x' || at[1] == 'X');
  for (++at;; ++at) {
    const bool isExponentSign = (*at == '+' || *at == '-') && !isHex && (at[-1] == 'e' || at[-1] == 'E');
    if (!isAsciiWordCharacter(*at) && !isExponentSign && (*at != '.' || !isDigit(at[1]))) return at;
  }
}

/// Tells whether a character is a whole token, whatever follows it.
bool isLonePunctuation(char c) {
  return c == '(' || c == ')' || c == '*' || c == ',' || c == ';' || c == '[' || c == ']' || c == '{' || c == '}';
}

bool isPunctuationPair(char first, char second) {
  switch (first) {
    case '=': return second == '=' || second == '>';
    case '!':
    case '<': return second == '=';
    case '-': return second == '>';
    case ':':
    case '&':
    case '|':
    case '?':
    case '.': return second == first;
    default: return false;
  }
}

std::string describeToken(const Token& token) {
  constexpr std::size_t kLongest = 60;
  if (token.isEnd()) return "the end of the text";
  if (token.kind == TokenKind::String) return "a string";
  if (token.kind == TokenKind::Character) return "a character literal";
  if (token.kind != TokenKind::Punctuation)
    return token.text.size() > kLongest ? "a name" : fmt::format("'{}'", token.text);
  const char* at = token.text.data();
  const auto c = static_cast<std::uint32_t>(readCharacter(at, at + token.text.size()));
  if (c == kNoCharacter) return "a byte that is not UTF-8 (save the file as UTF-8)";
  if (c == 0) return "a NUL (UTF-16 needs a byte order mark)";
  return c > ' ' && c <= '~' ? fmt::format("'{}'", token.text) : fmt::format("the character U+{:04X}", c);
}

}  // namespace

Lexer::Lexer(Preprocessor& preprocessor)
    : scanner_(preprocessor.source(), &preprocessor), limit_(preprocessor.source().size()) {
  readFrom(0);
}

Lexer::Lexer(const SourceText& source, Span span) : scanner_(source, nullptr), limit_(span.end) {
  readFrom(span.begin);
}

void Lexer::readFrom(std::uint32_t offset) {
  previousEnd_ = offset;
  const char* text = source().begin();
  const char* start = text + offset;
  // Most tokens follow one space or none, which is not worth a call.
  if (*start == ' ') ++start;
  if (offset < limit_ && !isAsciiWordCharacter(*start) && !isLonePunctuation(*start))
    start = scanner_.skipTrivia(start);
  token = {.span = {limit_, limit_}};
  if (start >= text + limit_) return;
  const char* end = start + 1;
  if (isLonePunctuation(*start)) {
    token.kind = TokenKind::Punctuation;
    token.text = {start, end};
  } else {
    end = isAsciiWordCharacter(*start) && !isDigit(*start) ? readWord(start) : readOther(start);
  }
  token.span = {static_cast<std::uint32_t>(start - text), static_cast<std::uint32_t>(end - text)};
}

/// Returns the end of the word, or `start` if no word begins there.
const char* Lexer::readWord(const char* start) {
  token.isEscaped = *start == '@';
  const char* first = token.isEscaped ? start + 1 : start;
  const char* end = first;
  while (isAsciiWordCharacter(*end)) ++end;
  token.text = {first, end};
  // The rare name with an escape or a letter outside ASCII is read again, the slow way.
  if (!isAscii(*end) || *end == '\\') {
    std::string name;
    end = readIdentifier(first, source().end(), name);
    token.text = {first, end};
    if (name != token.text) {
      token.isEscaped = true;
      token.text = source().keep(std::move(name));
    }
  }
  if (token.text.empty()) return start;
  token.kind = TokenKind::Word;
  if (!token.isEscaped) {
    const Word& word = classifyWord(token.text);
    token.word = word.kind;
    token.modifier = word.modifier;
  }
  return end;
}

/// Reads a literal, an operator, or a word that starts with `@`, an escape or a letter outside ASCII.
const char* Lexer::readOther(const char* start) {
  const char* quote = start;
  while (*quote == '$' || (*quote == '@' && quote - start < 2)) ++quote;
  const char* end = start;
  if (*quote == '"') {
    token.kind = TokenKind::String;
    end = scanner_.skipString(quote);
    if ((*end == 'u' || *end == 'U') && end[1] == '8') end += 2;
  } else if (*start == '\'') {
    token.kind = TokenKind::Character;
    end = scanner_.skipCharacterLiteral(start);
  } else if (isDigit(*start) || (*start == '.' && isDigit(start[1]))) {
    token.kind = TokenKind::Number;
    end = skipNumber(start);
  } else if (isAscii(*start) && *start != '@' && *start != '\\') {
    token.kind = TokenKind::Punctuation;
    end = *start == '$' ? quote : start + (isPunctuationPair(*start, start[1]) ? 2 : 1);
  } else {
    end = readWord(start);
    if (end != start) return end;
    token.kind = TokenKind::Punctuation;
    readCharacter(end, source().end());
  }
  token.text = {start, end};
  return end;
}

Token Lexer::take() {
  const Token taken = token;
  advance();
  return taken;
}

Token Lexer::peek() const {
  Lexer ahead = *this;
  ahead.advance();
  return ahead.token;
}

bool Lexer::trySkipGroup() {
  const Scanner::Group group = scanner_.skipGroup(source().begin() + token.span.begin);
  readFrom(source().offsetOf(group.end));
  return group.isClosed;
}

Span Lexer::skipGroup(char open) {
  if (!token.is(open)) expect(open);
  const std::uint32_t begin = token.span.begin;
  if (!trySkipGroup()) throw ReadFailure{fmt::format("this '{}' is never closed", open), source().locate(begin)};
  return {begin + 1, previousEnd_ - 1};
}

void Lexer::expect(char wanted) {
  if (!accept(wanted)) failExpecting(fmt::format("'{}'", wanted));
}

Token Lexer::expectIdentifier() {
  if (!token.isIdentifier()) failExpecting("a name");
  return take();
}

void Lexer::failExpecting(std::string_view what) const {
  fail(fmt::format("expected {}, found {}", what, describeToken(token)));
}

void Lexer::fail(std::string message) const {
  throw ReadFailure{std::move(message), source().locate(token.isEnd() ? previousEnd_ : token.span.begin)};
}

std::string spell(const SourceText& source, Span span) {
  std::string text;
  text.reserve(span.end - span.begin);
  Token previous;
  for (Lexer lexer(source, span); !lexer.token.isEnd(); previous = lexer.take()) {
    const bool followsWord = previous.kind == TokenKind::Word || previous.is('*');
    if (previous.is(',') || (followsWord && lexer.token.kind == TokenKind::Word)) text += ' ';
    text += lexer.token.text;
  }
  return text;
}

}  // namespace clrlayout::csharp
