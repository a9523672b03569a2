// Bodies are never parsed. The role of one word is told from the tokens around it, and the scope of a local from the
// brackets around its declaration.

#include "layout/csharp/name_uses.h"

#include <algorithm>
#include <numeric>

#include "layout/csharp/body.h"
#include "layout/csharp/fragments.h"

namespace clrlayout::csharp {
namespace {

using Place = Body::Place;

/// Contextual keywords that stand before or between expressions.
bool isOperatorWord(const Token& token) {
  return token.isAnyOf({"await", "when", "with", "and", "or", "not", "select", "where", "orderby", "group", "by", "on",
                        "equals", "ascending", "descending"});
}

bool isPlainName(const Token& token) {
  return token.isIdentifier() && !isOperatorWord(token);
}

bool startsScopedStatement(const Token& token) {
  return token.isAnyOf({"for", "foreach", "using", "fixed", "catch", "while"});
}

class NameAnalysis {
 public:
  NameAnalysis(const SourceText& source, const Member& member) : body_(source, member) {}

  std::vector<NameUse> usesOf(std::string_view name) const {
    // How many more locals of this name are in scope at each place than at the one before.
    std::vector<int> change(static_cast<std::size_t>(body_.size()) + 1);
    const auto hide = [&](Range range) {
      ++change[static_cast<std::size_t>(range.first)];
      --change[static_cast<std::size_t>(std::clamp(range.last, range.first, body_.size()))];
    };
    std::vector<Place> candidates;
    for (Place at = 0; at < body_.size(); ++at) {
      if (body_.isAccessor(at)) {
        if (name == "value" && !body_[at].is("get")) hide({at, endOfStatement(at + 1)});
      } else if (body_[at].is("nameof") && body_[at + 1].is('(')) {
        at = body_.partnerOf(at + 1);
      } else if (body_[at].isIdentifier() && body_[at].text == name && !isMemberOrLabel(at)) {
        if (isDeclaration(at)) {
          hide(scopeOf(at));
        } else if (!isType(at)) {
          candidates.push_back(at);
        }
      }
    }
    std::partial_sum(change.begin(), change.end(), change.begin());
    std::vector<NameUse> uses;
    for (const Place at : candidates) {
      if (change[static_cast<std::size_t>(at)] > 0) continue;
      uses.push_back({body_[at].span.begin, body_[at].isEscaped, body_[at + 1].is('.') ? body_[at + 2].text : ""});
    }
    return uses;
  }

 private:
  struct Range {
    Place first;
    Place last;
  };

  bool isMemberOrLabel(Place at) const {
    const Token& previous = body_[at - 1];
    const Place parent = body_.parentOf(at);
    if (previous.isAnyOf({".", "->", "::", "goto"}) || body_[at + 1].is("::")) return true;
    // A named argument, a tuple's item, a property in a pattern, or a label.
    Place end = at + 1;
    while (body_[end].is('.') && body_[end + 1].isIdentifier()) end += 2;
    if (body_[end].is(':') && previous.isAnyOf({"(", "[", "{", "}", ",", ";"})) return true;
    const bool isInInitializer = body_[parent].is('{') && !body_.holdsStatements(parent);
    if (isInInitializer && previous.isAnyOf({"{", ","}) && body_[at + 1].is('=')) {
      return !body_[parent - 1].is(']');
    }
    // An item's name in a tuple type declares no local.
    return followsType(at) && isTupleType(parent);
  }

  bool isTupleType(Place open) const {
    if (!body_[open].is('(') || !body_.holdsComma(open)) return false;
    const Token& before = body_[open - 1];
    const Token& next = body_[body_.after(open)];
    if (isPlainName(before) || startsScopedStatement(before) || before.isAnyOf({"is", "case", "if", "]"})) return false;
    return isPlainName(next) || next.isAnyOf({">", "[", "?"}) || (before.is('<') && next.is(','));
  }

  bool isType(Place at) const {
    const Token& previous = body_[at - 1];
    const Token& next = body_[at + 1];
    if (previous.isAnyOf({"new", "is", "as", "stackalloc"}) || (previous.is('<') && next.is('>'))) return true;
    if (isPlainName(next)) return !next.isAnyOf({"from", "let", "join", "into"});
    if (!previous.is('(') || !next.is(')')) return false;
    const Token& before = body_[at - 2];
    const bool isCast = before.kind != TokenKind::Word || before.is("return");
    return before.isAnyOf({"typeof", "sizeof", "default"}) ||
           (isCast && (isPlainName(body_[at + 2]) || body_[at + 2].kind == TokenKind::Number));
  }

  /// Whether the `>` at `close` ends type arguments.
  bool closesTypeArguments(Place close) const {
    int depth = 0;
    for (Place at = close; at >= 0; --at) {
      const Token& token = body_[at];
      if (token.isAnyOf({")", "]"})) {
        at = body_.partnerOf(at);
      } else if (token.is('>')) {
        ++depth;
      } else if (token.is('<')) {
        if (body_[at - 1].is('<')) break;
        if (--depth == 0) return isPlainName(body_[at - 1]) || body_[at - 1].is('*');
      } else if (!token.isIdentifier() && !token.isTypeKeyword() && !token.isAnyOf({",", ".", "::", "?", "*"})) {
        break;
      }
    }
    return false;
  }

  bool startsStatement(Place at) const {
    return body_[at - 1].is("out") || (body_[at - 1].isAnyOf({";", "{", "}"}) && body_[body_.parentOf(at)].is('{') &&
                                       body_.holdsStatements(body_.parentOf(at)));
  }

  /// As opposed to a product or an indirection.
  bool followsPointerType(Place at) const {
    Place pointee = at - 1;
    while (body_[pointee].is('*')) --pointee;
    if (body_[pointee].isTypeKeyword()) return true;
    if (!isPlainName(body_[pointee]) && !body_[pointee].is('>')) return false;
    return body_[at + 1].is('=') || startsStatement(pointee);
  }

  /// Whether a type, or a pattern that can be given a name, ends just before `at`.
  bool followsType(Place at) const {
    const Token& previous = body_[at - 1];
    const Token& next = body_[at + 1];
    if (isPlainName(previous) || previous.isTypeKeyword() || previous.is(']')) return true;
    if (previous.is('>')) return closesTypeArguments(at - 1);
    if (previous.is('?')) return next.isAnyOf({"=", ";", ",", ")", "in"});
    if (previous.is('*')) return followsPointerType(at);
    const Place open = body_.partnerOf(at - 1);
    if (previous.is(')')) {
      const Token& before = body_[open - 1];
      return isPlainName(before) || (body_.holdsComma(open) && !startsScopedStatement(before) && !next.is('.'));
    }
    if (!previous.is('}') || body_.holdsStatements(open)) return false;
    Place start = open - 1;
    while (isPlainName(body_[start]) || body_[start].isTypeKeyword() || body_[start].is('.')) --start;
    return body_[start].isAnyOf({"is", "case", "and", "or", "not"}) ||
           next.isAnyOf({")", ",", "}", "=>", "when", "&&", "||"});
  }

  /// Whether the name or parenthesis at `at` holds the parameters of a lambda, and does not end a `when` clause.
  bool startsLambda(Place at) const {
    if (!body_[body_.after(at)].is("=>")) return false;
    return body_[at - 1].isAnyOf({"(", "[", "{", ",", "=", "=>", ":", "?", "??", ")", "return", "async", "static"});
  }

  bool isDeclaration(Place at) const {
    if (followsType(at) || startsLambda(at)) return true;
    if (!body_[at - 1].isAnyOf({"(", ","})) return false;
    Place parent = body_.parentOf(at);
    if (body_.holdsStatements(parent)) {
      // A later declarator. In `for`, only the first clause has them.
      const bool isInFirstClause = !body_[parent].is('(') || at < body_.findForward(parent + 1, {";"});
      return body_[at - 1].is(',') && isInFirstClause && body_[at + 1].isAnyOf({"=", ",", ";"});
    }
    if (!body_[at + 1].isAnyOf({",", ")"})) return false;
    if (startsLambda(parent)) return true;
    while (body_[parent].is('(') && body_[parent - 1].isAnyOf({"(", ","})) parent = body_.parentOf(parent);
    return body_[parent].is('(') && body_[parent - 1].is("var");
  }

  Place endOfExpression(Place at) const { return body_.findForward(at, {",", ";"}); }

  /// The end of the statement, block or `=> expression` that starts at `at`.
  Place endOfStatement(Place at) const {
    for (;;) {
      if (body_[at].is("=>")) return endOfExpression(at);
      const bool hasHeader = startsScopedStatement(body_[at]) || body_[at].isAnyOf({"if", "lock", "when", "switch"});
      if (hasHeader && body_[at + 1].is('(')) {
        at = body_.after(at + 1);
        continue;
      }
      if (body_[at].isAnyOf({"try", "finally", "catch", "unsafe"})) ++at;
      at = body_[at].is('{') ? body_.after(at) : body_.findForward(at, {";"}) + 1;
      if (!body_[at].isAnyOf({"else", "catch", "finally"})) return at;
      if (body_[at].is("else")) ++at;
    }
  }

  /// The `=>` of the lambda or switch arm whose expression holds `at` directly, or -1.
  Place arrowBefore(Place at) const {
    for (--at; at >= 0 && !body_[at].opensGroup() && !body_[at].isAnyOf({",", ";"}); --at) {
      if (body_[at].is("=>")) return at;
      if (body_[at].closesGroup()) at = body_.partnerOf(at);
    }
    return -1;
  }

  Range scopeOf(Place declaration) const {
    if (body_[declaration - 1].isAnyOf({"from", "let", "join", "into"})) {
      // A query's variable is in scope from the next clause.
      const Place clause =
          body_.findForward(declaration + 1, {"from", "let", "join", "on", "where", "orderby", "select", "group", ";"});
      return {clause, body_.findForward(clause, {";"})};
    }
    if (startsLambda(declaration)) return {declaration, endOfExpression(declaration)};
    for (Place at = declaration; at >= 0; at = body_.parentOf(at)) {
      if (const Place arrow = arrowBefore(at); arrow >= 0) return {arrow, endOfExpression(at)};
      const Place open = body_.parentOf(at);
      const Place next = body_.after(open);
      if (body_[open].is('{')) {
        if (body_.holdsStatements(open)) return {open, next};
        if (body_[open - 1].is("switch")) return {at, endOfExpression(at)};
      } else if (body_[open].is('(') && ownsScope(open)) {
        return {open, endOfStatement(next)};
      }
    }
    return {0, body_.size()};
  }

  /// The header of a loop or the like, or the parameters of a lambda or local function.
  bool ownsScope(Place open) const {
    const Token& before = body_[open - 1];
    if (startsScopedStatement(before)) return true;
    return body_[body_.after(open)].isAnyOf({"=>", "{"}) && !before.isAnyOf({"if", "switch", "lock"}) &&
           !body_[open - 2].is("new");
  }

  Body body_;
};

}  // namespace

std::vector<NameUse> findOuterUses(const SourceText& source, const Member& member, std::string_view name) {
  const std::string_view text = source.textOf(member.body);
  if (text.find(name) == std::string_view::npos && text.find("\\u") == std::string_view::npos) return {};
  const std::vector<Parameter> parameters = parseParameters(source, member.parameters);
  if (std::ranges::find(parameters, name, &Parameter::name) != parameters.end()) return {};
  return NameAnalysis(source, member).usesOf(name);
}

}  // namespace clrlayout::csharp
