#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "layout/csharp/bodies/name_uses.h"
#include "layout/csharp/lexing/lexer.h"
#include "layout/csharp/syntax/failures.h"

namespace clrlayout::csharp {

/// Follows the grammar of a member's body to find the uses of one name. It builds no tree, and knows no precedence,
/// which has no bearing on names. Throws ReadFailure at what it cannot read.
class BodyReader {
 public:
  BodyReader(const SourceText& source, Span body, std::string_view name, Nameof nameof)
      : lexer_(source, body), name_(name), nameof_(nameof) {}

  std::vector<NameUse> read(bool hasAccessors);

 private:
  /// The state of the enclosing scope, which is put back when an inner one closes.
  struct Outer {
    std::size_t useCount = 0;
    bool isHidden = false;
  };

  /// In a `when` clause or a pattern, `=>` and `:` end the expression.
  enum class Place : std::uint8_t { Anywhere, Guard };

  // name_uses.cpp: scopes.
  DepthGuard nest();
  Outer openScope(bool isHidden = false);
  /// A local hides the name in all of its scope, even before its declaration.
  void closeScope(Outer outer);
  void declare(const Token& local);
  void use(const Token& token);

  // body_statements.cpp
  void accessors();
  void functionBody();
  void block();
  void embeddedStatement();
  void statement();
  bool tryScopedStatement();
  bool tryJump();
  void condition();
  void ifStatement();
  void forHeader();
  void foreachStatement();
  void switchStatement();
  void tryStatement();
  bool tryDeclaration(bool isStatement);
  void localFunction();
  void parameters();

  // body_expressions.cpp
  void expression(Place place = Place::Anywhere);
  void wordOperators();
  void unary(Place place);
  void primary();
  void simpleName();
  void postfixes();
  bool tryTypeArguments();
  bool isAtCast() const;
  bool tryLambda();
  void interpolations(const Token& text);
  void arguments();
  bool tryDeclarationExpression();
  void assignedTuple();
  void creation();
  void initializer(bool namesMembers);

  // body_patterns.cpp
  void isOperand();
  void switchArms();
  void guardedPattern();
  void pattern(bool isAfterIs = false);
  void primaryPattern(bool isAfterIs);
  void subpatterns();
  void constantOperand();
  void designation();
  void testedType();

  // body_queries.cpp
  bool tryQuery();
  bool rangeVariable();
  void clause(bool isHidden);
  bool joinClause(bool isHidden);
  bool isQueryKeyword(const Token& token) const;

  /// Tells whether the token after what may be a type starts an operand.
  bool startsOperand(const Lexer& at) const;

  Lexer lexer_;
  const Token& token_ = lexer_.token;
  std::string_view name_;
  Nameof nameof_;
  std::vector<NameUse> uses_;
  /// This is set while the innermost scope declares the name.
  bool isHidden_ = false;
  bool isInQuery_ = false;
  int depth_ = 0;
};

}  // namespace clrlayout::csharp
