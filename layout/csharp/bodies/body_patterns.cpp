// Patterns hold only types and constants, so they declare names but use none.

#include "layout/csharp/bodies/body_reader.h"
#include "layout/csharp/syntax/type_syntax.h"

namespace clrlayout::csharp {
namespace {

bool continuesPattern(const Token& token) {
  return token.isAnyOf({"and", "or", "when"});
}

/// After `is`, the operators that bind less tightly than a shift belong to the expression around the pattern.
bool continuesConstant(const Lexer& at, bool isAfterIs) {
  const Token& token = at.token;
  if (token.is('<') || token.is('>')) return at.peek().is(token.text);
  return token.isAnyOf({"+", "-", "*", "/", "%"}) || (!isAfterIs && token.isAnyOf({"|", "&", "^"}));
}

bool isAtRankSpecifier(const Lexer& at) {
  return at.token.is('[') && at.peek().isAnyOf({"]", ","});
}

}  // namespace

/// The compiler captures a parameter for `o is Name`, even where the name then turns out to be a type.
void BodyReader::isOperand() {
  const Token first = token_;
  pattern(true);
  if (first.isIdentifier() && lexer_.since(first.span.begin).end == first.span.end) use(first);
}

void BodyReader::switchArms() {
  lexer_.expect('{');
  while (!token_.is('}')) {
    const Outer outer = openScope();
    guardedPattern();
    if (!lexer_.accept("=>")) lexer_.failExpecting("'=>'");
    expression();
    closeScope(outer);
    if (!lexer_.accept(',')) break;
  }
  lexer_.expect('}');
}

void BodyReader::guardedPattern() {
  pattern();
  if (lexer_.accept("when")) expression(Place::Guard);
}

void BodyReader::pattern(bool isAfterIs) {
  const DepthGuard guard = nest();
  do {
    while (token_.is("not")) lexer_.advance();
    primaryPattern(isAfterIs);
  } while (lexer_.accept("and") || lexer_.accept("or"));
}

void BodyReader::primaryPattern(bool isAfterIs) {
  if (lexer_.accept("..")) {
    if (!token_.isAnyOf({",", "]"})) pattern();
    return;
  }
  if (token_.is("var") && (lexer_.peek().isIdentifier() || lexer_.peek().is('('))) {
    lexer_.advance();
    return designation();
  }
  Lexer afterGroup = lexer_;
  const bool isCast = isAtCast() && afterGroup.trySkipGroup() && !continuesPattern(afterGroup.token) &&
                      (startsOperand(afterGroup) || afterGroup.token.is('-'));
  const bool startsWithType = token_.isIdentifier() || token_.isTypeKeyword();
  if (isCast || (!startsWithType && !token_.opensGroup())) {
    constantOperand();
  } else {
    if (startsWithType) testedType();
    while (token_.opensGroup()) subpatterns();
    if (token_.isIdentifier() && !continuesPattern(token_) && !isQueryKeyword(token_)) return designation();
  }
  while (continuesConstant(lexer_, isAfterIs)) constantOperand();
}

/// Reads what stands in the brackets of a positional, property or list pattern, or in plain parentheses.
void BodyReader::subpatterns() {
  lexer_.advance();
  while (!token_.closesGroup()) {
    Lexer ahead = lexer_;
    while (ahead.token.isIdentifier() || ahead.token.is('.')) ahead.advance();
    if (ahead.accept(':')) lexer_ = ahead;
    pattern();
    if (!lexer_.accept(',')) break;
  }
  if (!token_.closesGroup()) lexer_.failExpecting("the end of the pattern");
  lexer_.advance();
}

/// Reads a constant with the signs before it, such as those of a relational pattern.
void BodyReader::constantOperand() {
  const Outer outer = openScope(true);
  unary(Place::Guard);
  closeScope(outer);
}

/// Reads the variables that a pattern declares: `x`, or `(x, (y, _))`.
void BodyReader::designation() {
  const DepthGuard guard = nest();
  if (!lexer_.accept('(')) {
    if (const Token name = lexer_.expectIdentifier(); !name.is('_')) declare(name);
    return;
  }
  while (!token_.is(')')) {
    designation();
    if (!lexer_.accept(',')) break;
  }
  lexer_.expect(')');
}

/// Reads a type in a pattern or after `as`, where a `?` may as well start the branches of a conditional.
void BodyReader::testedType() {
  if (token_.is('(')) {
    lexer_.skipGroup('(');
  } else {
    do {
      if (!token_.isTypeKeyword() && !token_.isIdentifier()) lexer_.failExpecting("a type");
      lexer_.advance();
      tryParseTypeArguments(lexer_, nullptr);
    } while (lexer_.accept('.') || lexer_.accept("::"));
  }
  for (;;) {
    while (isAtRankSpecifier(lexer_)) lexer_.skipGroup('[');
    Lexer ahead = lexer_;
    if (!ahead.accept('?')) return;
    const bool isArrayOfNullable = isAtRankSpecifier(ahead) && ahead.token.span.begin == token_.span.end;
    const bool startsBranch = startsOperand(ahead) || ahead.token.isAnyOf({"[", "-", "+", "*", "&", "^", ".."});
    if (startsBranch && !isArrayOfNullable) return;
    lexer_ = ahead;
  }
}

}  // namespace clrlayout::csharp
