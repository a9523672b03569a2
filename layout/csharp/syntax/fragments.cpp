#include "layout/csharp/syntax/fragments.h"

#include <algorithm>

namespace clrlayout::csharp {
namespace {

/// Tells whether `file`, `partial`, `async` or `required` is a modifier here. Each can also be the name of a type, as
/// in `file x;`, and the next two tokens decide.
bool isContextualModifier(const Lexer& lexer) {
  Lexer ahead = lexer;
  ahead.advance();
  if (!ahead.token.isIdentifier()) return ahead.token.kind == TokenKind::Word || ahead.token.is('(');
  const Token third = ahead.peek();
  // Only a constructor has no type between its modifiers and its name.
  if (third.is('(')) return lexer.token.is("partial");
  return !third.isAnyOf({";", "=", ",", "{", "=>"});
}

/// Follows an expression outside its brackets, far enough to notice two operands in a row: a missing semicolon would
/// otherwise swallow the next field.
class OperandTracker {
 public:
  bool isInOrdering() const { return isInOrdering_; }

  /// Returns false if `token` cannot continue the expression.
  bool pass(const Token& token) {
    if (token.kind == TokenKind::Word) return passWord(token);
    if (token.kind != TokenKind::Punctuation) {
      isAfterOperand_ = true;
    } else if (!token.is('(')) {
      // A parenthesis after an operand is a call. Any other may be a cast.
      isAfterOperand_ = token.is('{') || (isAfterOperand_ && token.is('['));
    }
    return true;
  }

 private:
  bool passWord(const Token& token) {
    if ((token.modifier & (modifier::kAccess | modifier::kConst | modifier::kFixed)) != 0) return false;
    if (token.word == WordKind::OtherKeyword) {
      declaresNames_ = declaresNames_ || token.is("is");
      isAfterOperand_ = false;
      return true;
    }
    declaresNames_ = declaresNames_ || token.is("from");
    if (declaresNames_) {
      isInOrdering_ = token.is("orderby") || (isInOrdering_ && !token.isAnyOf({"select", "group"}));
      return true;
    }
    const bool isOperator = token.isAnyOf({"await", "async", "with"});
    if (isAfterOperand_ && !isOperator) return false;
    isAfterOperand_ = !isOperator;
    return true;
  }

  bool isAfterOperand_ = false;
  /// After `is` or `from`, names may stand side by side, as in `x is int n`.
  bool declaresNames_ = false;
  bool isInOrdering_ = false;
};

/// Reads one constraint, and tells whether it is one to value types.
bool parseConstraint(Lexer& lexer) {
  if (lexer.accept("struct") || lexer.accept("unmanaged")) return true;
  if (lexer.accept("class")) {
    lexer.accept('?');
  } else if (lexer.accept("new")) {
    lexer.skipGroup('(');
  } else if (lexer.accept("allows")) {
    if (!lexer.accept("ref") || !lexer.accept("struct")) lexer.failExpecting("'ref struct'");
  } else if (!lexer.accept("default")) {
    skipType(lexer);
  }
  return false;
}

/// Passes the comma after an item, and tells whether another item follows.
bool continuesList(Lexer& lexer) {
  if (lexer.token.isEnd()) return false;
  lexer.expect(',');
  return true;
}

}  // namespace

Span skipAttributes(Lexer& lexer) {
  const std::uint32_t begin = lexer.token.span.begin;
  while (lexer.token.is('[')) lexer.skipGroup('[');
  return lexer.since(begin);
}

Modifiers parseModifiers(Lexer& lexer, bool* isRefReadOnly) {
  Modifiers modifiers = 0;
  while (lexer.token.modifier != 0 && (!lexer.token.isIdentifier() || isContextualModifier(lexer))) {
    // In `ref readonly`, it is the target that is read-only.
    const bool isOfTarget = lexer.token.modifier == modifier::kReadOnly && (modifiers & modifier::kRef) != 0;
    if (!isOfTarget) modifiers |= lexer.token.modifier;
    if (isOfTarget && isRefReadOnly != nullptr) *isRefReadOnly = true;
    lexer.advance();
  }
  return modifiers;
}

Span skipExpression(Lexer& lexer) {
  const std::uint32_t begin = lexer.token.span.begin;
  const Token& token = lexer.token;
  OperandTracker operands;
  while (!token.isEnd() && !token.is(';') && !token.closesGroup() && (!token.is(',') || operands.isInOrdering())) {
    if (!operands.pass(token)) lexer.failExpecting("the end of the expression");
    if (token.opensGroup()) {
      lexer.skipGroup(token.text.front());
    } else if (token.is("delegate") && lexer.peek().is('*')) {
      skipType(lexer);
    } else if (lexer.take().isIdentifier()) {
      tryParseTypeArguments(lexer, nullptr);
    }
  }
  if (token.span.begin == begin) lexer.failExpecting("an expression");
  return lexer.since(begin);
}

void parseConstraints(Lexer& lexer, std::vector<TypeParameter>& parameters) {
  while (lexer.accept("where")) {
    const auto parameter = std::ranges::find(parameters, lexer.expectIdentifier().text, &TypeParameter::name);
    lexer.expect(':');
    do {
      if (parseConstraint(lexer) && parameter != parameters.end()) parameter->isValueType = true;
    } while (lexer.accept(','));
  }
}

std::vector<Parameter> parseParameters(const SourceText& source, Span list, bool* isVarArg) {
  std::vector<Parameter> parameters;
  Lexer lexer(source, list);
  for (bool hasMore = !lexer.token.isEnd(); hasMore && !lexer.token.is("__arglist"); hasMore = continuesList(lexer)) {
    Parameter& parameter = parameters.emplace_back();
    parameter.attributes = skipAttributes(lexer);
    do {
      if (const RefKind kind = parseRefKind(lexer); kind != RefKind::None) parameter.refKind = kind;
    } while (lexer.accept("params") || lexer.accept("this") || lexer.accept("scoped"));
    parameter.type = skipType(lexer);
    parameter.nameOffset = lexer.token.span.begin;
    parameter.name = lexer.expectIdentifier().text;
    if (lexer.accept('=')) skipExpression(lexer);
  }
  if (isVarArg != nullptr) *isVarArg = lexer.token.is("__arglist");
  return parameters;
}

std::vector<AttributeSyntax> parseAttributes(const SourceText& source, Span sections) {
  std::vector<AttributeSyntax> attributes;
  for (Lexer lexer(source, sections); lexer.accept('['); lexer.expect(']')) {
    std::string_view target;
    if (lexer.peek().is(':')) {
      target = lexer.take().text;
      lexer.advance();
    }
    do {
      AttributeSyntax& attribute = attributes.emplace_back(target, lexer.token.span);
      do {
        attribute.simpleName = lexer.expectIdentifier().text;
        tryParseTypeArguments(lexer, nullptr);
      } while (lexer.accept('.') || lexer.accept("::"));
      attribute.name = lexer.since(attribute.name.begin);
      if (lexer.token.is('(')) attribute.arguments = lexer.skipGroup('(');
    } while (lexer.accept(',') && !lexer.token.is(']'));
  }
  return attributes;
}

std::vector<AttributeArgument> parseArguments(const SourceText& source, Span list) {
  std::vector<AttributeArgument> arguments;
  Lexer lexer(source, list);
  for (bool hasMore = !lexer.token.isEnd(); hasMore; hasMore = continuesList(lexer)) {
    AttributeArgument& argument = arguments.emplace_back();
    if (lexer.token.isIdentifier() && lexer.peek().isAnyOf({"=", ":"})) {
      const std::string_view name = lexer.take().text;
      if (lexer.take().is('=')) argument.property = name;
    }
    argument.value = skipExpression(lexer);
  }
  return arguments;
}

}  // namespace clrlayout::csharp
