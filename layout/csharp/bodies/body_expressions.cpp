// Expressions. Where the grammar is ambiguous, as between a cast and parentheses or between type arguments and
// comparisons, the language decides by the next token, and so does this.

#include <utility>

#include "layout/csharp/bodies/body_reader.h"
#include "layout/csharp/syntax/fragments.h"

namespace clrlayout::csharp {
namespace {

/// Tells whether a token is an operator or a piece of one: `+=` and `>>` are two tokens each.
bool isOperatorSign(const Token& token) {
  return token.kind == TokenKind::Punctuation && token.isAnyOf({"=", "==", "!=", "<", "<=", ">", "+", "-", "*", "/",
                                                                "%", "&", "|", "^", "&&", "||", "??", ".."});
}

bool endsExpression(const Token& token) {
  return token.isEnd() || token.closesGroup() || token.isAnyOf({",", ";", ":"});
}

bool isJoinedTo(const Lexer& at, char second) {
  const Token next = at.peek();
  return next.is(second) && next.span.begin == at.token.span.end;
}

Token tokenAfterGroup(Lexer at) {
  at.trySkipGroup();
  return at.token;
}

}  // namespace

void BodyReader::expression(Place place) {
  const DepthGuard guard = nest();
  int openConditionals = 0;
  // `a?[0]` is an element, unless a colon shows that it was a condition and a collection.
  int elementAccesses = 0;
  for (;;) {
    unary(place);
    wordOperators();
    if (token_.is('?')) {
      ++(isJoinedTo(lexer_, '[') ? elementAccesses : openConditionals);
    } else if (token_.is(':') && openConditionals > 0) {
      --openConditionals;
    } else if (token_.is(':') && elementAccesses > 0 && place == Place::Anywhere) {
      --elementAccesses;
    } else if (isOperatorSign(token_)) {
      continue;
    } else {
      return;
    }
    lexer_.advance();
  }
}

void BodyReader::wordOperators() {
  for (;;) {
    if (lexer_.accept("is")) {
      isOperand();
    } else if (lexer_.accept("as")) {
      testedType();
    } else if (lexer_.accept("switch")) {
      switchArms();
    } else if (lexer_.accept("with")) {
      initializer(true);
    } else {
      return;
    }
  }
}

/// Reads an operand with all the signs before it. Binary operators are passed in the same way, since precedence does
/// not matter here.
void BodyReader::unary(Place place) {
  for (;;) {
    if (lexer_.accept("..") && endsExpression(token_)) return;
    if (place == Place::Anywhere && tryLambda()) return;
    if (isAtCast()) {
      lexer_.skipGroup('(');
    } else if (isOperatorSign(token_) || token_.isAnyOf({"!", "~", "ref", "throw"})) {
      if (!token_.is("..")) lexer_.advance();
    } else if (Lexer ahead = lexer_; ahead.accept("await") && startsOperand(ahead)) {
      lexer_ = ahead;
    } else {
      break;
    }
  }
  if (tryQuery()) return;
  primary();
  postfixes();
}

bool BodyReader::startsOperand(const Lexer& at) const {
  const Token& token = at.token;
  if (token.kind == TokenKind::Punctuation) return token.isAnyOf({"(", "~", "!"});
  if (token.is("with")) return !at.peek().is('{');
  return !token.isEnd() && !token.isAnyOf({"is", "as", "switch", "in"}) && !isQueryKeyword(token);
}

bool BodyReader::isAtCast() const {
  if (!token_.is('(')) return false;
  Lexer ahead = lexer_;
  ahead.advance();
  TypeSyntax type;
  if (!tryParseType(ahead, &type) || !ahead.accept(')')) return false;
  const bool mayBeValue = type.kind == TypeSyntax::Kind::Name || type.kind == TypeSyntax::Kind::Tuple;
  return !mayBeValue || startsOperand(ahead);
}

bool BodyReader::tryLambda() {
  Lexer ahead = lexer_;
  while (ahead.token.is('[')) ahead.trySkipGroup();
  while (ahead.token.is("static") || (ahead.token.is("async") && !ahead.peek().is("=>"))) ahead.advance();
  const bool isAnonymousMethod = ahead.accept("delegate");
  const auto isAtParameters = [&] { return ahead.token.is('(') && tokenAfterGroup(ahead).is("=>"); };
  if (!isAnonymousMethod && !isAtParameters() && !(ahead.token.isIdentifier() && ahead.peek().is("=>"))) {
    // A lambda may state its return type. In `b ? (x) => 1 : null`, the `b ?` only looks like one.
    TypeSyntax type;
    if (!tryParseType(ahead, &type) || !isAtParameters()) return false;
    if (type.kind == TypeSyntax::Kind::Nullable && type.elements.front().kind == TypeSyntax::Kind::Name) return false;
  }
  lexer_ = ahead;
  const Outer outer = openScope();
  if (token_.is('(')) {
    parameters();
  } else if (!isAnonymousMethod) {
    declare(lexer_.take());
  }
  lexer_.accept("=>");
  if (token_.is('{')) {
    block();
  } else {
    expression();
  }
  closeScope(outer);
  return true;
}

void BodyReader::primary() {
  if (token_.is('(') && tokenAfterGroup(lexer_).is('=')) {
    assignedTuple();
  } else if (token_.is('(') || token_.is('[')) {
    arguments();
  } else if (token_.isAnyOf({"new", "stackalloc"})) {
    creation();
  } else if ((token_.isAnyOf({"typeof", "sizeof", "default"}) ||
              (token_.is("nameof") && nameof_ == Nameof::Operator)) &&
             lexer_.peek().is('(')) {
    lexer_.advance();
    lexer_.skipGroup('(');
  } else if (token_.isIdentifier()) {
    simpleName();
  } else if (token_.kind == TokenKind::String) {
    interpolations(lexer_.take());
  } else if (token_.isEnd() || token_.kind == TokenKind::Punctuation ||
             (token_.word == WordKind::OtherKeyword && !token_.isAnyOf({"default", "checked", "unchecked"}))) {
    lexer_.failExpecting("an expression");
  } else {
    lexer_.advance();
  }
}

void BodyReader::simpleName() {
  const Token name = lexer_.take();
  if (name.is("var") && token_.is('(') && tokenAfterGroup(lexer_).is('=')) {
    designation();
  } else if (!token_.is("::") && !tryTypeArguments()) {
    use(name);
  }
}

void BodyReader::postfixes() {
  while (token_.kind == TokenKind::Punctuation) {
    if (token_.is('(') || token_.is('[')) {
      arguments();
    } else if (lexer_.accept('.') || lexer_.accept("->") || lexer_.accept("::")) {
      lexer_.expectIdentifier();
      tryTypeArguments();
    } else if ((token_.is('+') || token_.is('-')) && isJoinedTo(lexer_, token_.text.front())) {
      lexer_.advance();
      lexer_.advance();
    } else if (token_.is('!') || (token_.is('?') && lexer_.peek().is('.'))) {
      lexer_.advance();
    } else {
      return;
    }
  }
}

bool BodyReader::tryTypeArguments() {
  Lexer ahead = lexer_;
  if (!tryParseTypeArguments(ahead, nullptr)) return false;
  const Token& next = ahead.token;
  if (!endsExpression(next) && !isQueryKeyword(next) &&
      !next.isAnyOf({"(", "[", ".", "?", "??", "==", "!=", "|", "^", "&&", "||", "&", "is", "as"})) {
    return false;
  }
  lexer_ = ahead;
  return true;
}

void BodyReader::interpolations(const Token& text) {
  if (text.text.front() == '"') return;
  std::vector<Span> holes;
  Scanner(lexer_.source(), nullptr).skipString(text.text.data() + text.text.find('"'), &holes);
  const Lexer rest = lexer_;
  for (const Span hole : holes) {
    lexer_ = Lexer(rest.source(), hole);
    expression();
    if (lexer_.accept(',')) expression();
    if (!token_.isEnd()) lexer_.failExpecting("'}'");
  }
  lexer_ = rest;
}

/// Reads an argument list. A tuple, an expression in parentheses and a collection have the same form.
void BodyReader::arguments() {
  const char close = lexer_.take().is('(') ? ')' : ']';
  while (!token_.is(close)) {
    // An item can be empty, as in the ranks of `new int[2][,]`.
    if (lexer_.accept(',')) continue;
    if (token_.isIdentifier() && lexer_.peek().is(':')) {
      lexer_.advance();
      lexer_.advance();
    }
    lexer_.accept("in");
    if (!lexer_.accept("out") || !tryDeclarationExpression()) expression();
    if (!lexer_.accept(',')) break;
  }
  lexer_.expect(close);
}

/// Reads a declaration such as `out int x`. This is tried only where a variable is assigned, because elsewhere `a * b`
/// and `a < b, c > d` are values.
bool BodyReader::tryDeclarationExpression() {
  Lexer ahead = lexer_;
  if (ahead.token.is("scoped") && ahead.peek().kind == TokenKind::Word) ahead.advance();
  const bool isVar = ahead.token.is("var");
  if (!tryParseType(ahead, nullptr)) return false;
  const bool isNamed = ahead.token.isIdentifier() && ahead.peek().isAnyOf({",", ")", "in"});
  if (!isNamed && !(isVar && ahead.token.is('('))) return false;
  lexer_ = ahead;
  designation();
  return true;
}

void BodyReader::assignedTuple() {
  const DepthGuard guard = nest();
  lexer_.expect('(');
  do {
    if (tryDeclarationExpression()) continue;
    if (token_.is('(') && endsExpression(tokenAfterGroup(lexer_))) {
      assignedTuple();
    } else {
      expression();
    }
  } while (lexer_.accept(','));
  lexer_.expect(')');
}

void BodyReader::creation() {
  lexer_.advance();
  Lexer ahead = lexer_;
  TypeSyntax type;
  // `new (a, b)` has arguments, and `new (A, B)[2]` a type.
  if (tryParseType(ahead, &type) && ahead.token.opensGroup() &&
      (type.kind != TypeSyntax::Kind::Tuple || ahead.token.is('['))) {
    lexer_ = ahead;
  }
  const bool isArray = token_.is('[') || type.kind == TypeSyntax::Kind::Array;
  if (token_.is('(')) arguments();
  while (isArray && token_.is('[')) {
    arguments();
    if (token_.is('?') && isJoinedTo(lexer_, '[')) lexer_.advance();
  }
  if (token_.is('{')) initializer(!isArray);
}

/// With `namesMembers`, the `x` of `{ x = 1 }` is a member of the new object.
void BodyReader::initializer(bool namesMembers) {
  const DepthGuard guard = nest();
  lexer_.expect('{');
  while (!token_.is('}')) {
    if (token_.is('[') && tokenAfterGroup(lexer_).is('=')) {
      arguments();
    } else if (namesMembers && token_.isIdentifier() && lexer_.peek().is('=')) {
      lexer_.advance();
    }
    const bool isAssigned = lexer_.accept('=');
    if (token_.is('{')) {
      initializer(isAssigned);
    } else {
      expression();
    }
    if (!lexer_.accept(',')) break;
  }
  lexer_.expect('}');
}

}  // namespace clrlayout::csharp
