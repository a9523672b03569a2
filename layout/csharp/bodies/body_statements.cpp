// Statements, and the scopes that they give to locals. A variable that an expression declares belongs to the block
// around its statement, unless that is a loop or the like, or stands without braces under another.

#include <utility>

#include "layout/csharp/bodies/body_reader.h"
#include "layout/csharp/syntax/fragments.h"

namespace clrlayout::csharp {
namespace {

/// `async` and `scoped` are modifiers only before another modifier, or before a type and a name.
bool isAtLocalModifier(const Lexer& at) {
  if (!at.token.isAnyOf({"async", "scoped"})) {
    return at.token.isAnyOf({"const", "static", "unsafe", "extern", "ref", "readonly", "in", "out", "params", "this"});
  }
  Lexer ahead = at;
  ahead.advance();
  if (ahead.token.word == WordKind::OtherKeyword && ahead.token.modifier != 0) return true;
  return tryParseType(ahead, nullptr) && ahead.token.isIdentifier();
}

bool isAtSwitchLabel(const Lexer& at) {
  return at.token.is("case") || (at.token.is("default") && at.peek().is(':'));
}

}  // namespace

void BodyReader::accessors() {
  lexer_.expect('{');
  while (!lexer_.accept('}')) {
    skipAttributes(lexer_);
    parseModifiers(lexer_);
    const Outer outer = openScope(!lexer_.expectIdentifier().is("get") && name_ == "value");
    functionBody();
    closeScope(outer);
  }
}

void BodyReader::functionBody() {
  if (token_.is('{')) return block();
  const Outer outer = openScope();
  if (lexer_.accept("=>")) expression();
  closeScope(outer);
  lexer_.expect(';');
}

void BodyReader::block() {
  const Outer outer = openScope();
  lexer_.expect('{');
  while (!lexer_.accept('}')) statement();
  closeScope(outer);
}

void BodyReader::embeddedStatement() {
  const Outer outer = openScope();
  statement();
  closeScope(outer);
}

void BodyReader::statement() {
  const DepthGuard guard = nest();
  while (token_.isIdentifier() && lexer_.peek().is(':')) {
    lexer_.advance();
    lexer_.advance();
  }
  skipAttributes(lexer_);
  if (token_.isAnyOf({"checked", "unchecked", "unsafe"}) && lexer_.peek().is('{')) lexer_.advance();
  if (token_.is("await") && lexer_.peek().isAnyOf({"using", "foreach"})) lexer_.advance();
  if (token_.is("using") && !lexer_.peek().is('(')) lexer_.advance();

  if (token_.is('{')) {
    block();
  } else if (lexer_.accept("if")) {
    ifStatement();
  } else if (lexer_.accept("switch")) {
    switchStatement();
  } else if (lexer_.accept("try")) {
    tryStatement();
  } else if (lexer_.accept("lock")) {
    condition();
    embeddedStatement();
  } else if (!lexer_.accept(';') && !tryScopedStatement() && !tryJump() && !tryDeclaration(true)) {
    expression();
    lexer_.expect(';');
  }
}

bool BodyReader::tryScopedStatement() {
  if (!token_.isAnyOf({"while", "do", "for", "foreach", "using", "fixed"})) return false;
  const Outer outer = openScope();
  const Token keyword = lexer_.take();
  if (keyword.is("foreach")) {
    foreachStatement();
  } else if (keyword.is("do")) {
    embeddedStatement();
    if (!lexer_.accept("while")) lexer_.failExpecting("'while'");
    condition();
    lexer_.expect(';');
  } else {
    lexer_.expect('(');
    if (keyword.is("for")) {
      forHeader();
    } else if (keyword.is("while") || !tryDeclaration(false)) {
      expression();
    }
    lexer_.expect(')');
    embeddedStatement();
  }
  closeScope(outer);
  return true;
}

bool BodyReader::tryJump() {
  if (token_.is("yield") && lexer_.peek().isAnyOf({"return", "break"})) lexer_.advance();
  if (!token_.isAnyOf({"return", "throw", "break", "continue", "goto"})) return false;
  if (lexer_.take().isAnyOf({"return", "throw"})) {
    if (!token_.is(';')) expression();
  } else {
    // What follows is a label or a constant, and cannot use a parameter.
    while (!token_.is(';') && !token_.isEnd()) lexer_.advance();
  }
  lexer_.expect(';');
  return true;
}

void BodyReader::condition() {
  lexer_.expect('(');
  expression();
  lexer_.expect(')');
}

/// Each `else if` is a scope inside the one before, but a long chain is no deep recursion.
void BodyReader::ifStatement() {
  std::vector<Outer> chain;
  for (;;) {
    condition();
    embeddedStatement();
    if (!lexer_.accept("else")) break;
    chain.push_back(openScope());
    if (lexer_.accept("if")) continue;
    statement();
    break;
  }
  for (; !chain.empty(); chain.pop_back()) closeScope(chain.back());
}

void BodyReader::forHeader() {
  const auto expressionsUntil = [&](char end) {
    while (!token_.is(end)) {
      expression();
      if (!lexer_.accept(',')) break;
    }
  };
  if (!tryDeclaration(false)) expressionsUntil(';');
  lexer_.expect(';');
  expressionsUntil(';');
  lexer_.expect(';');
  const Outer outer = openScope();
  expressionsUntil(')');
  closeScope(outer);
}

/// The variable is not in scope in the collection.
void BodyReader::foreachStatement() {
  lexer_.expect('(');
  while (isAtLocalModifier(lexer_)) lexer_.advance();
  if (!tryDeclarationExpression()) assignedTuple();
  const bool isVariable = std::exchange(isHidden_, false);
  if (!lexer_.accept("in")) lexer_.failExpecting("'in'");
  expression();
  lexer_.expect(')');
  const Outer outer = openScope(isVariable);
  statement();
  closeScope(outer);
}

/// What a label declares belongs to its section, and what a statement declares belongs to the whole block.
void BodyReader::switchStatement() {
  if (!token_.is('(')) lexer_.expect('(');
  arguments();
  lexer_.expect('{');
  const Outer outer = openScope();
  while (!lexer_.accept('}')) {
    const Outer aroundSection = openScope();
    while (isAtSwitchLabel(lexer_)) {
      if (lexer_.take().is("case")) guardedPattern();
      lexer_.expect(':');
    }
    const bool isInLabels = std::exchange(isHidden_, false);
    while (!token_.is('}') && !isAtSwitchLabel(lexer_)) statement();
    const bool isInStatements = std::exchange(isHidden_, isInLabels);
    closeScope(aroundSection);
    isHidden_ = isHidden_ || isInStatements;
  }
  closeScope(outer);
}

void BodyReader::tryStatement() {
  block();
  while (lexer_.accept("catch")) {
    const Outer outer = openScope();
    if (lexer_.accept('(')) {
      skipType(lexer_);
      if (token_.isIdentifier()) declare(lexer_.take());
      lexer_.expect(')');
    }
    if (lexer_.accept("when")) condition();
    block();
    closeScope(outer);
  }
  if (lexer_.accept("finally")) block();
}

/// Reads a declaration of locals or a local function, if one follows. Those in the header of another statement have no
/// semicolon.
bool BodyReader::tryDeclaration(bool isStatement) {
  Lexer ahead = lexer_;
  while (isAtLocalModifier(ahead)) ahead.advance();
  if (ahead.token.is("await") || !tryParseType(ahead, nullptr) || !ahead.token.isIdentifier()) return false;
  const Token next = ahead.peek();
  const bool isFunction = isStatement && next.isAnyOf({"(", "<"});
  if (!isFunction && !next.isAnyOf({"=", ",", ";"})) return false;
  lexer_ = ahead;
  if (isFunction) {
    localFunction();
    return true;
  }
  do {
    declare(lexer_.expectIdentifier());
    if (!lexer_.accept('=')) continue;
    if (token_.is('{')) {
      initializer(false);
    } else {
      expression();
    }
  } while (lexer_.accept(','));
  if (isStatement) lexer_.expect(';');
  return true;
}

void BodyReader::localFunction() {
  declare(lexer_.take());
  const Outer outer = openScope();
  while (!token_.is('(') && !token_.isEnd()) declare(lexer_.take());
  parameters();
  std::vector<TypeParameter> unused;
  parseConstraints(lexer_, unused);
  functionBody();
  closeScope(outer);
}

/// Reads the parameters of a local function, or of a lambda, where the types may be left out.
void BodyReader::parameters() {
  lexer_.expect('(');
  // Several parameters named `_` are discards, which hide nothing.
  std::vector<Token> underscores;
  while (!token_.is(')')) {
    skipAttributes(lexer_);
    while (isAtLocalModifier(lexer_)) lexer_.advance();
    if (!lexer_.peek().isAnyOf({",", ")"})) skipType(lexer_);
    if (const Token name = lexer_.expectIdentifier(); name.text == "_") {
      underscores.push_back(name);
    } else {
      declare(name);
    }
    if (lexer_.accept('=')) skipExpression(lexer_);
    if (!lexer_.accept(',')) break;
  }
  if (underscores.size() == 1) declare(underscores.front());
  lexer_.expect(')');
}

}  // namespace clrlayout::csharp
