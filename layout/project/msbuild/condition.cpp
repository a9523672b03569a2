// MSBuild's conditions: comparisons, Exists and HasTrailingSlash, joined by `!`, And, Or and parentheses.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "layout/project/msbuild/properties.h"
#include "layout/project/sdk/target_framework.h"
#include "layout/support/limits.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

std::optional<bool> asBoolean(std::string_view text) {
  const std::string word = toLower(text);
  if (word == "true" || word == "on" || word == "yes" || word == "!false") return true;
  if (word == "false" || word == "off" || word == "no" || word == "!true") return false;
  return std::nullopt;
}

/// A decimal number, as two parts that compare in order. MSBuild tries that first, so 4.10 is less than 4.9.
std::optional<std::pair<int, std::string>> asNumber(const std::string& text) {
  const std::size_t dot = std::min(text.find('.'), text.size());
  if (text.find_first_not_of("0123456789.") != std::string::npos || text.find('.', dot + 1) != std::string::npos) {
    return std::nullopt;
  }
  const std::optional<Version> whole = parseVersion(text.substr(0, dot));
  if (!whole) return std::nullopt;
  std::string fraction = text.substr(dot);
  fraction.erase(fraction.find_last_not_of(".0") + 1);
  return std::pair(whole->front(), fraction);
}

std::optional<bool> compareOperands(const std::string& a, std::string_view relation, const std::string& b) {
  const bool areNumbers = asNumber(a) && asNumber(b);
  if (relation == "==" || relation == "!=") {
    const bool areEqual = areNumbers ? asNumber(a) == asNumber(b)
                                     : equalsIgnoringCase(a, b) || (asBoolean(a) && asBoolean(a) == asBoolean(b));
    return areEqual == (relation == "==");
  }
  if (!parseVersion(a) || !parseVersion(b)) return std::nullopt;
  const auto order = areNumbers ? *asNumber(a) <=> *asNumber(b) : *parseVersion(a) <=> *parseVersion(b);
  if (std::is_eq(order)) return relation.ends_with('=');
  return std::is_lt(order) == relation.starts_with('<');
}

Verdict opposite(const Verdict& verdict) {
  return {verdict.isRuledOut(), verdict.doubt};
}

class ConditionParser {
 public:
  ConditionParser(Properties& properties, std::string_view text, std::string_view folder)
      : properties_(properties), whole_(trim(text)), rest_(whole_), folder_(folder) {}

  Verdict parse() {
    const Verdict verdict = parseOr(0);
    return isMalformed_ || !rest_.empty() ? unknown() : verdict;
  }

 private:
  Verdict unknown() {
    if (!doubt_) doubt_ = properties_.doubtHere(fmt::format("the condition \"{}\"", whole_));
    return {false, doubt_};
  }

  std::string_view take(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_ = trim(rest_.substr(taken.size()));
    return taken;
  }

  bool accept(std::string_view symbol) { return rest_.starts_with(symbol) && !take(symbol.size()).empty(); }

  std::size_t wordLength() const { return rest_.find_first_of(" \t\r\n()'!=<>$,"); }

  bool acceptWord(std::string_view word) {
    return equalsIgnoringCase(rest_.substr(0, wordLength()), word) && !take(word.size()).empty();
  }

  void expect(std::string_view symbol) { isMalformed_ = !accept(symbol) || isMalformed_; }

  Verdict parseOr(int depth) {
    Verdict verdict = parseAnd(depth);
    while (acceptWord("or")) verdict = opposite(opposite(verdict) & opposite(parseAnd(depth)));
    return verdict;
  }

  Verdict parseAnd(int depth) {
    Verdict verdict = parseFactor(depth);
    while (acceptWord("and")) verdict = verdict & parseFactor(depth);
    return verdict;
  }

  Verdict parseFactor(int depth) {
    if (depth > limits::kSyntaxDepth) {
      properties_.failHere(fmt::format("a condition is nested over the limit of {} levels", limits::kSyntaxDepth));
    }
    if (accept("!")) return opposite(parseFactor(depth + 1));
    if (accept("(")) {
      Verdict verdict = parseOr(depth + 1);
      expect(")");
      return verdict;
    }
    const bool isExists = acceptWord("exists");
    if (!isExists && !acceptWord("hastrailingslash")) return parseComparison();
    expect("(");
    const Value path = parseOperand();
    expect(")");
    if (path.doubt) return {false, path.doubt};
    return {isExists ? properties_.exists(folder_, path.text) : path.text.ends_with('/') || path.text.ends_with('\\')};
  }

  Verdict parseComparison() {
    const Value left = parseOperand();
    Doubt doubt = left.doubt;
    std::optional<bool> holds = asBoolean(left.text);
    for (const std::string_view relation : {"==", "!=", "<=", ">=", "<", ">"}) {
      if (!accept(relation)) continue;
      const Value right = parseOperand();
      if (!doubt) doubt = right.doubt;
      holds = compareOperands(left.text, relation, right.text);
      break;
    }
    if (doubt) return {false, doubt};
    return holds ? Verdict{*holds} : unknown();
  }

  Value parseOperand() {
    const bool isQuoted = rest_.starts_with('\'');
    const bool isExpression = rest_.size() > 1 && rest_[1] == '(' && rest_.find_first_of("$@%") == 0;
    const std::size_t length = isQuoted || isExpression ? skipGroup(rest_, isQuoted ? 0 : 1) : wordLength();
    const std::string_view written = take(length);
    if (written.empty() || (isQuoted && length == std::string_view::npos)) {
      isMalformed_ = true;
      return {};
    }
    Value value = properties_.expand(isQuoted ? written.substr(1, written.size() - 2) : written);
    const bool usesItems = value.text.find("@(") != std::string::npos || value.text.find("%(") != std::string::npos;
    return {unescape(value.text), usesItems ? unknown().doubt : value.doubt};
  }

  Properties& properties_;
  std::string_view whole_;
  std::string_view rest_;
  std::string_view folder_;
  bool isMalformed_ = false;
  Doubt doubt_;
};

}  // namespace

Verdict Properties::test(std::string_view condition, std::string_view folder) {
  condition = trim(condition);
  if (condition.empty()) return {};
  // Most conditions ask whether a property is still unset, and need no parser.
  constexpr std::string_view kStart = "'$(";
  if (condition.starts_with(kStart)) {
    const std::size_t end = condition.find(')');
    const std::string_view name = condition.substr(kStart.size(), end - kStart.size());
    if (end != std::string_view::npos && condition.substr(end) == ")' == ''" &&
        std::ranges::all_of(name, [](unsigned char c) { return std::isalpha(c) != 0; })) {
      if (const Value value = get(name); value.text.empty() && !value.doubt) return {};
    }
  }
  return ConditionParser(*this, condition, folder).parse();
}

}  // namespace clrlayout::project
