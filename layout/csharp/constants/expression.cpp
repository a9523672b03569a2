#include <fmt/core.h>

#include <array>
#include <utility>

#include "layout/csharp/constants/evaluator.h"
#include "layout/support/limits.h"

namespace clrlayout::csharp {
namespace {

struct BinaryOperator {
  std::string_view text;
  int precedence = 0;
};

/// Each operator comes before the shorter ones that it starts with, so the first match is the longest.
constexpr auto kBinaryOperators = std::to_array<BinaryOperator>({{"||", 1},
                                                                 {"&&", 2},
                                                                 {"|", 3},
                                                                 {"^", 4},
                                                                 {"&", 5},
                                                                 {"==", 6},
                                                                 {"!=", 6},
                                                                 {">>>", 8},
                                                                 {"<<", 8},
                                                                 {">>", 8},
                                                                 {"<=", 7},
                                                                 {">=", 7},
                                                                 {"<", 7},
                                                                 {">", 7},
                                                                 {"+", 9},
                                                                 {"-", 9},
                                                                 {"*", 10},
                                                                 {"/", 10},
                                                                 {"%", 10}});

/// Evaluates `int.MaxValue` and its kin, which need no declaration in the inputs.
std::optional<Constant> limitOfType(const TypeRef& type, std::string_view name) {
  if (type.kind != TypeRef::Kind::Primitive || !isIntegerType(type.primitive)) return std::nullopt;
  const bool isSigned = isSignedType(type.primitive);
  const auto largest =
      static_cast<std::int64_t>(UINT64_MAX >> (64 - (constantSizeOf(type.primitive) * 8) + (isSigned ? 1 : 0)));
  if (name == "MaxValue") return Constant{.type = type.primitive, .bits = largest};
  if (name == "MinValue") return Constant{.type = type.primitive, .bits = isSigned ? ~largest : 0};
  return std::nullopt;
}

}  // namespace

/// Evaluates one expression while it parses it, by precedence climbing, so there is no tree. For `1 + 2 * 3`, `binary`
/// reads 1 and `+`, and calls itself for operators that bind more tightly, which gives it 6.
class Evaluator::Expression {
 public:
  Expression(Evaluator& evaluator, Span span, const Context& context)
      : evaluator_(evaluator), binder_(evaluator.binder_), context_(context), lexer_(context.source(), span) {}

  Constant evaluate() {
    const SourceLocation start = here();
    try {
      Constant value = conditional();
      if (!lexer_.token.isEnd()) lexer_.failExpecting("the end of a constant expression");
      return value;
    } catch (const ConstantError& error) {
      throw error.at(start);
    }
  }

 private:
  SourceLocation here() const { return context_.source().locate(lexer_.token.span.begin); }

  DepthGuard countNesting() { return {nesting_, limits::kSyntaxDepth, "an expression is nested", here()}; }

  /// Counts the nesting over all the constants that are being computed, since they share one stack.
  DepthGuard countOverall() {
    return {evaluator_.totalNesting_, 2 * limits::kDependencyDepth, "expressions and constants are nested", here()};
  }

  Constant conditional() {
    Constant condition = binary(1);
    if (!lexer_.accept('?')) return condition;
    const DepthGuard own = countNesting();
    const DepthGuard total = countOverall();
    Constant ifTrue = conditional();
    lexer_.expect(':');
    Constant ifFalse = conditional();
    return convertConstant(condition, Primitive::Bool, overflow_).bits != 0 ? ifTrue : ifFalse;
  }

  /// The operator is matched against the text at the token, since `>>` is two tokens.
  BinaryOperator currentOperator() const {
    if (lexer_.token.kind != TokenKind::Punctuation) return {};
    const std::string_view rest = context_.source().textOf({lexer_.token.span.begin, context_.source().size()});
    for (const BinaryOperator& candidate : kBinaryOperators) {
      if (rest.starts_with(candidate.text)) return candidate;
    }
    return {};
  }

  Constant binary(int lowest) {
    Constant left = unary();
    for (BinaryOperator next = currentOperator(); next.precedence >= lowest; next = currentOperator()) {
      const std::size_t end = lexer_.token.span.begin + next.text.size();
      while (!lexer_.token.isEnd() && lexer_.token.span.begin < end) lexer_.advance();
      const DepthGuard total = countOverall();
      Constant right = binary(next.precedence + 1);
      left = applyBinary(next.text, std::move(left), std::move(right), overflow_);
    }
    return left;
  }

  Constant unary() {
    const DepthGuard own = countNesting();
    const DepthGuard total = countOverall();
    if (lexer_.token.isAnyOf({"+", "-", "~", "!"})) {
      const char operation = lexer_.take().text.front();
      return applyUnary(operation, unary(), overflow_);
    }
    if (const TypeRef* type = tryCast()) return evaluator_.convertTo(*type, unary(), overflow_);
    if (lexer_.token.is('(')) return parenthesized();
    if (!lexer_.token.isAnyOf({"checked", "unchecked"})) return primary();
    const Overflow outer = std::exchange(overflow_, lexer_.take().is("checked") ? Overflow::Fails : Overflow::Wraps);
    Constant value = parenthesized();
    overflow_ = outer;
    return value;
  }

  /// Reads a cast, if one follows. `(A)-1` subtracts, unless A is a keyword.
  const TypeRef* tryCast() {
    Lexer ahead = lexer_;
    TypeSyntax type;
    if (!ahead.accept('(') || !tryParseType(ahead, &type) || !ahead.accept(')') || ahead.token.isEnd()) return nullptr;
    const bool startsOperand = ahead.token.kind != TokenKind::Punctuation || ahead.token.isAnyOf({"(", "~", "!"});
    if (!startsOperand && type.kind != TypeSyntax::Kind::Keyword) return nullptr;
    lexer_ = ahead;
    return binder_.bindType(type, context_);
  }

  Constant parenthesized() {
    lexer_.expect('(');
    Constant value = conditional();
    lexer_.expect(')');
    return value;
  }

  const TypeRef& typeOperand() {
    Lexer inside(context_.source(), lexer_.skipGroup('('));
    return *binder_.bindType(parseType(inside), context_);
  }

  Constant primary() {
    const Token& token = lexer_.token;
    if (token.kind == TokenKind::Punctuation || token.isEnd()) lexer_.failExpecting("a constant");
    if (token.kind != TokenKind::Word) return literalValue(lexer_.take());
    if (token.isAnyOf({"true", "false"})) return {.type = Primitive::Bool, .bits = lexer_.take().is("true") ? 1 : 0};
    if (lexer_.accept("null")) return {.type = Primitive::Object};
    if (lexer_.accept("sizeof")) return sizeOf(typeOperand());
    if (lexer_.accept("default"))
      return token.is('(') ? evaluator_.convertTo(typeOperand(), {}, overflow_) : Constant{};
    return token.is("nameof") && lexer_.peek().is('(') ? nameOfOperand() : named();
  }

  Constant sizeOf(const TypeRef& type) {
    constexpr int kDecimalSize = 16;
    int size = type.kind == TypeRef::Kind::Primitive ? constantSizeOf(type.primitive) : 0;
    if (type.kind == TypeRef::Kind::Named) {
      if (type.decl->kind == TypeKind::Enum) size = constantSizeOf(evaluator_.underlyingTypeOf(*type.decl));
      if (type.decl->isFrameworkType("System.Decimal")) size = kDecimalSize;
    }
    if (size == 0) throw ConstantError{"sizeof is a constant only for numbers and enums"};
    return {.bits = size};
  }

  Constant nameOfOperand() {
    lexer_.advance();
    Lexer inside(context_.source(), lexer_.skipGroup('('));
    const TypeSyntax name = parseType(inside);
    return {.type = Primitive::String, .text = std::string(name.segments.empty() ? "" : name.segments.back().name)};
  }

  /// The last part of a dotted name is the constant, and the rest is a type.
  Constant named() {
    const Token first = lexer_.token;
    if (!first.isIdentifier() && !first.isTypeKeyword()) lexer_.failExpecting("a constant");
    std::string_view name = lexer_.take().text;
    Span qualifier;
    for (;;) {
      Lexer ahead = lexer_;
      tryParseTypeArguments(ahead, nullptr);
      if (!ahead.token.is('.') && !ahead.token.is("::")) break;
      qualifier = ahead.since(first.span.begin);
      ahead.advance();
      name = ahead.expectIdentifier().text;
      lexer_ = ahead;
    }
    const TypeDecl* owner = nullptr;
    if (qualifier.empty()) {
      owner = binder_.findConstantInScope(name, context_);
    } else {
      const TypeRef& type = *binder_.bindType(qualifier, context_);
      if (auto limit = limitOfType(type, name)) return *std::move(limit);
      owner = binder_.findConstantIn(type, name, context_);
    }
    if (owner != nullptr) return evaluator_.valueOf(*owner, name);
    throw ReadFailure{
        fmt::format("the constant '{}' is not in the inputs", spell(context_.source(), lexer_.since(first.span.begin))),
        context_.source().locate(first.span.begin),
        "add the file that declares it, or name its project or assembly with --reference"};
  }

  Evaluator& evaluator_;
  Binder& binder_;
  const Context& context_;
  Lexer lexer_;
  Overflow overflow_ = Overflow::Fails;
  int nesting_ = 0;
};

Constant Evaluator::evaluate(Span expression, const Context& context) {
  return Expression(*this, expression, context).evaluate();
}

}  // namespace clrlayout::csharp
