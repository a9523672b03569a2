#include "layout/optimize/guards/signs.h"

#include <algorithm>
#include <optional>

namespace clrlayout::optimize {
namespace {

using csharp::Token;

/// One token among its neighbours. Past either end of the declaration there are end tokens.
class TokenInContext {
 public:
  TokenInContext(std::span<const Token> tokens, std::size_t index) : tokens_(tokens), index_(index) {}

  const Token& operator[](std::ptrdiff_t distance) const {
    static const Token end;
    const std::ptrdiff_t at = static_cast<std::ptrdiff_t>(index_) + distance;
    return at >= 0 && at < std::ssize(tokens_) ? tokens_[static_cast<std::size_t>(at)] : end;
  }

 private:
  std::span<const Token> tokens_;
  std::size_t index_;
};

/// After these, `*` and `&` cannot be the binary operators.
bool precedesOperand(const Token& token) {
  return token.isAnyOf({"(", "[", ",", "=", "=>", "?", ":", ";", "{", "}", "return", "ref", "in", "out"});
}

/// Tells `S* p = q`, `(S*)p` and `*p` from `a * b`. The head of a declaration holds no products.
bool isPointerStar(const TokenInContext& at, bool isInHead) {
  if (at[-1].isAnyOf({"operator", "checked"})) return false;
  if (isInHead || at[-1].isTypeKeyword() || at[-1].is("delegate") || precedesOperand(at[-1])) return true;
  return at[1].isAnyOf({")", ",", ">", "*", "["}) || (at[1].isIdentifier() && at[2].is('=')) ||
         (at[-2].isAnyOf({";", "{", "}"}) && at[2].is(';'));
}

/// Tells `F(&x)` and `(long)&x` from `a & b`. C# takes `(a)&x` for a cast only if `a` is a keyword.
bool takesAddress(const TokenInContext& at) {
  const bool followsCast = at[-1].is(')') && at[-2].isTypeKeyword() && at[-3].is('(') && !at[-4].is("sizeof");
  return precedesOperand(at[-1]) || followsCast;
}

/// Tells `span.Cast<S, byte>()` from LINQ's `Cast<S>()`.
bool isSpanCast(const TokenInContext& at) {
  if (!at[0].is("Cast") || !at[1].is('<')) return false;
  std::ptrdiff_t next = 2;
  while (!at[next].isEnd() && !at[next].isAnyOf({",", "(", ";"})) ++next;
  return at[next].is(',');
}

std::optional<Sign> signAt(const TokenInContext& at, bool isInHead) {
  const Token& token = at[0];
  const std::uint32_t offset = token.span.begin;
  if (token.kind == csharp::TokenKind::Punctuation) {
    const bool isPointer =
        token.is("->") || (token.is('*') && isPointerStar(at, isInHead)) || (token.is('&') && takesAddress(at));
    return isPointer ? std::optional(Sign{Hazard::RawBytes, "a pointer", offset}) : std::nullopt;
  }
  if (token.kind != csharp::TokenKind::Word) return std::nullopt;
  if (token.is("unmanaged") && at[-1].is('*')) return Sign{Hazard::NativeCode, "a function pointer", offset};
  if (isSpanCast(at)) return Sign{Hazard::RawBytes, "a span cast", offset};
  // `sizeof(int)` is a mere number, and `extern alias` has nothing to do with native code.
  if ((token.is("sizeof") && at[2].isTypeKeyword()) || (token.is("extern") && at[1].is("alias"))) return std::nullopt;
  const std::optional<Hazard> hazard = hazardOfWord(token.text);
  return hazard ? std::optional(Sign{*hazard, token.text, offset}) : std::nullopt;
}

}  // namespace

std::optional<Sign> findUnseenPointer(std::span<const Token> tokens, bool isInUnsafeType) {
  const auto isSpan = [](const Token& token) { return token.isAnyOf({"Span", "ReadOnlySpan"}); };
  const bool mayMakeSpan = isInUnsafeType && std::ranges::any_of(tokens, isSpan);
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const TokenInContext at(tokens, i);
    if (at[0].is("unsafe")) return Sign{Hazard::RawBytes, "unsafe", at[0].span.begin};
    if (mayMakeSpan && at[0].is("new") && (isSpan(at[1]) || at[1].isAnyOf({"(", "System", "global"}))) {
      return Sign{Hazard::RawBytes, "a span in unsafe code", at[0].span.begin};
    }
  }
  return std::nullopt;
}

std::vector<Sign> findSigns(std::span<const Token> tokens, std::size_t headLength) {
  std::vector<Sign> signs;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::optional<Sign> sign = signAt({tokens, i}, i < headLength);
    if (sign && std::ranges::count(signs, sign->hazard, &Sign::hazard) == 0) signs.push_back(*sign);
  }
  return signs;
}

}  // namespace clrlayout::optimize
