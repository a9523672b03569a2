// Each clause of a query is a lambda, whose parameters are the range variables that it can see.

#include <utility>

#include "layout/csharp/bodies/body_reader.h"
#include "layout/csharp/syntax/type_syntax.h"

namespace clrlayout::csharp {
namespace {

/// Passes the type of `[type] name in`, if that is what follows.
bool tryReachRangeVariable(Lexer& lexer) {
  const auto isAtName = [&] { return lexer.token.isIdentifier() && lexer.peek().is("in"); };
  return isAtName() || (tryParseType(lexer, nullptr) && isAtName());
}

}  // namespace

/// Outside a query, these are names like any other.
bool BodyReader::isQueryKeyword(const Token& token) const {
  return isInQuery_ && token.isAnyOf({"from", "let", "where", "join", "on", "equals", "into", "orderby", "ascending",
                                      "descending", "select", "group", "by"});
}

bool BodyReader::tryQuery() {
  if (Lexer ahead = lexer_; !ahead.accept("from") || !tryReachRangeVariable(ahead)) return false;
  const bool wasInQuery = std::exchange(isInQuery_, true);
  lexer_.advance();
  bool isHidden = rangeVariable();
  expression();
  for (;;) {
    const Token keyword = lexer_.take();
    if (keyword.is("from") || keyword.is("let")) {
      const bool isVariable = rangeVariable();
      clause(isHidden);
      isHidden = isHidden || isVariable;
    } else if (keyword.is("join")) {
      isHidden = joinClause(isHidden) || isHidden;
    } else if (keyword.is("where") || keyword.is("orderby")) {
      do {
        clause(isHidden);
        if (token_.isAnyOf({"ascending", "descending"})) lexer_.advance();
      } while (lexer_.accept(','));
    } else {
      if (!keyword.isAnyOf({"select", "group"})) lexer_.fail("a query must end in 'select' or 'group'");
      clause(isHidden);
      if (keyword.is("group") && lexer_.accept("by")) clause(isHidden);
      if (!lexer_.accept("into")) break;
      isHidden = lexer_.expectIdentifier().text == name_;
    }
  }
  isInQuery_ = wasInQuery;
  return true;
}

/// Passes `[type] name in` or `name =`, and tells whether that declares the name that is sought.
bool BodyReader::rangeVariable() {
  if (!lexer_.peek().is('=') && !tryReachRangeVariable(lexer_)) lexer_.failExpecting("a range variable");
  const bool isTheName = lexer_.take().text == name_;
  lexer_.advance();
  return isTheName;
}

void BodyReader::clause(bool isHidden) {
  const Outer outer = openScope(isHidden);
  expression();
  closeScope(outer);
}

/// Reads a `join`, and tells whether it adds a range variable of the name that is sought.
bool BodyReader::joinClause(bool isHidden) {
  const bool isVariable = rangeVariable();
  expression();
  if (!lexer_.accept("on")) lexer_.failExpecting("'on'");
  clause(isHidden);
  if (!lexer_.accept("equals")) lexer_.failExpecting("'equals'");
  clause(isVariable);
  return lexer_.accept("into") ? lexer_.expectIdentifier().text == name_ : isVariable;
}

}  // namespace clrlayout::csharp
