// Evaluates the Condition attribute of an MSBuild element, by recursive descent:
//
//     or          = and { "Or" and }
//     and         = factor { "And" factor }
//     factor      = "!" factor | "(" or ")" | ("Exists" | "HasTrailingSlash") "(" operand ")" | comparison
//     comparison  = operand [ ("==" | "!=" | "<=" | ">=" | "<" | ">") operand ]
//
// Properties are expanded in each operand after it is parsed, so a value cannot change the structure. The logic has
// three values, since an operand may rest on something that we cannot evaluate. If $(Year) comes from DateTime.Now and
// the configuration is Debug:
//
//     '$(Configuration)' == 'Release' And $(Year) > 2000    is false, whatever the year
//     '$(Configuration)' == 'Debug' Or $(Year) > 2000       is true, whatever the year
//     '$(Configuration)' == 'Debug' And $(Year) > 2000      is unknown, which counts as false and may be reported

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

/// Reads a decimal number, as its whole part and the digits of its fraction, which compare in that order. MSBuild tries
/// this before it tries a version, so 4.10 is less than 4.9.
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

/// Gives nothing for an order between operands that are neither numbers nor versions, which MSBuild refuses.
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

/// The negation of an unknown result is unknown too.
ConditionResult negate(const ConditionResult& result) {
  return {result.isKnownFalse(), result.unevaluated};
}

class ConditionParser {
 public:
  ConditionParser(Properties& properties, std::string_view text, std::string_view folder)
      : properties_(properties), whole_(trim(text)), rest_(whole_), folder_(folder) {}

  ConditionResult parse() {
    const ConditionResult result = parseOr(0);
    return isMalformed_ || !rest_.empty() ? unknown() : result;
  }

 private:
  /// Gives the result of a condition that is malformed, or that uses what we do not evaluate.
  ConditionResult unknown() {
    if (!unevaluated_) unevaluated_ = properties_.unevaluatedHere(fmt::format("the condition \"{}\"", whole_));
    return {false, unevaluated_};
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

  ConditionResult parseOr(int depth) {
    ConditionResult result = parseAnd(depth);
    // By De Morgan's law, `a Or b` is `!(!a And !b)`.
    while (acceptWord("or")) result = negate(negate(result) & negate(parseAnd(depth)));
    return result;
  }

  ConditionResult parseAnd(int depth) {
    ConditionResult result = parseFactor(depth);
    while (acceptWord("and")) result = result & parseFactor(depth);
    return result;
  }

  ConditionResult parseFactor(int depth) {
    if (depth > limits::kSyntaxDepth) {
      properties_.failHere(fmt::format("a condition is nested over the limit of {} levels", limits::kSyntaxDepth));
    }
    if (accept("!")) return negate(parseFactor(depth + 1));
    if (accept("(")) {
      ConditionResult result = parseOr(depth + 1);
      expect(")");
      return result;
    }
    const bool isExists = acceptWord("exists");
    if (!isExists && !acceptWord("hastrailingslash")) return parseComparison();
    expect("(");
    const PropertyValue path = parseOperand();
    expect(")");
    if (path.unevaluated) return {false, path.unevaluated};
    return {isExists ? properties_.exists(folder_, path.text) : path.text.ends_with('/') || path.text.ends_with('\\')};
  }

  ConditionResult parseComparison() {
    const PropertyValue left = parseOperand();
    Unevaluated unevaluated = left.unevaluated;
    std::optional<bool> holds = asBoolean(left.text);
    for (const std::string_view relation : {"==", "!=", "<=", ">=", "<", ">"}) {
      if (!accept(relation)) continue;
      const PropertyValue right = parseOperand();
      if (!unevaluated) unevaluated = right.unevaluated;
      holds = compareOperands(left.text, relation, right.text);
      break;
    }
    if (unevaluated) return {false, unevaluated};
    return holds ? ConditionResult{*holds} : unknown();
  }

  PropertyValue parseOperand() {
    const bool isQuoted = rest_.starts_with('\'');
    const bool isExpression = rest_.size() > 1 && rest_[1] == '(' && rest_.find_first_of("$@%") == 0;
    const std::size_t length = isQuoted || isExpression ? skipGroup(rest_, isQuoted ? 0 : 1) : wordLength();
    const std::string_view written = take(length);
    if (written.empty() || (isQuoted && length == std::string_view::npos)) {
      isMalformed_ = true;
      return {};
    }
    PropertyValue value = properties_.expand(isQuoted ? written.substr(1, written.size() - 2) : written);
    const bool usesItems = value.text.find("@(") != std::string::npos || value.text.find("%(") != std::string::npos;
    return {unescape(value.text), usesItems ? unknown().unevaluated : value.unevaluated};
  }

  Properties& properties_;
  std::string_view whole_;
  std::string_view rest_;
  std::string_view folder_;
  bool isMalformed_ = false;
  Unevaluated unevaluated_;
};

}  // namespace

ConditionResult Properties::evaluateCondition(std::string_view condition, std::string_view folder) {
  condition = trim(condition);
  if (condition.empty()) return {};
  // Most conditions ask whether a property is still unset, and need no parser.
  constexpr std::string_view kStart = "'$(";
  if (condition.starts_with(kStart)) {
    const std::size_t end = condition.find(')');
    const std::string_view name = condition.substr(kStart.size(), end - kStart.size());
    if (end != std::string_view::npos && condition.substr(end) == ")' == ''" &&
        std::ranges::all_of(name, [](unsigned char c) { return std::isalpha(c) != 0; })) {
      if (const PropertyValue value = get(name); value.text.empty() && !value.unevaluated) return {};
    }
  }
  return ConditionParser(*this, condition, folder).parse();
}

}  // namespace clrlayout::project
