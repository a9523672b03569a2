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
//     '$(Configuration)' == 'Debug' And $(Year) > 2000      is unknown

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>

#include "layout/project/msbuild/properties.h"
#include "layout/support/limits.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

std::optional<bool> asBoolean(std::string_view text) {
  const std::string word = toLower(text);
  if (word == "true" || word == "on" || word == "yes" || word == "!false" || word == "!off" || word == "!no")
    return true;
  if (word == "false" || word == "off" || word == "no" || word == "!true" || word == "!on" || word == "!yes")
    return false;
  return std::nullopt;
}

/// Reads a decimal or hexadecimal number. MSBuild tries this before it tries a version, so 4.10 is less than 4.9.
std::optional<double> asNumber(std::string_view text) {
  if (text.starts_with("0x") || text.starts_with("0X")) {
    std::uint32_t bits = 0;
    const auto [end, error] = std::from_chars(text.data() + 2, text.data() + text.size(), bits, 16);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return static_cast<std::int32_t>(bits);
  }
  const bool isNegative = text.starts_with('-');
  if (isNegative || text.starts_with('+')) text.remove_prefix(1);
  if (text.find_first_not_of("0123456789.") != std::string_view::npos || std::ranges::count(text, '.') > 1 ||
      text.find_first_not_of('.') == std::string_view::npos) {
    return std::nullopt;
  }
  double digits = 0;
  for (const char c : text) digits = c == '.' ? digits : (digits * 10) + (c - '0');
  const std::size_t decimals = text.size() - std::min(text.find('.'), text.size() - 1) - 1;
  return (isNegative ? -digits : digits) / std::pow(10.0, static_cast<double>(decimals));
}

/// Reads a System.Version, in which 1.2 comes before 1.2.0.
std::optional<std::vector<double>> asVersion(std::string_view text) {
  std::vector<double> parts;
  for (const std::string_view part : split(text, ".")) {
    const std::optional<std::int64_t> number = parseCount(part);
    if (!number) return std::nullopt;
    parts.push_back(static_cast<double>(*number));
  }
  return parts.size() >= 2 && parts.size() <= 4 ? std::optional(parts) : std::nullopt;
}

/// Gives nothing for an order between operands that are neither numbers nor versions, which MSBuild refuses.
std::optional<bool> compareOperands(const std::string& a, std::string_view relation, const std::string& b) {
  const std::optional<double> numberA = asNumber(a);
  const std::optional<double> numberB = asNumber(b);
  if (relation == "==" || relation == "!=") {
    const bool areEqual = numberA && numberB
                              ? numberA == numberB
                              : equalsIgnoringCase(a, b) || (asBoolean(a) && asBoolean(a) == asBoolean(b));
    return areEqual == (relation == "==");
  }
  auto left = asVersion(a);
  auto right = asVersion(b);
  // Beside a version, a number counts as a major version, and is less than any version that starts with it.
  if (numberA && (numberB || !left)) left = std::vector{*numberA};
  if (numberB && (numberA || !right)) right = std::vector{*numberB};
  if (!left || !right) return std::nullopt;
  if (*left == *right) return relation.ends_with('=');
  return (*left < *right) == relation.starts_with('<');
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
    while (acceptWord("or")) result = !((!result) & (!parseAnd(depth)));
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
    if (accept("!")) return !parseFactor(depth + 1);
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
    if (!isExists) {
      const std::string_view text = trim(path.text);
      return {text.ends_with('/') || text.ends_with('\\'), path.unevaluated};
    }
    const std::vector<std::string_view> paths = split(path.text, ";");
    const auto exists = [&](std::string_view each) { return properties_.exists(folder_, unescape(each)); };
    return {!paths.empty() && std::ranges::all_of(paths, exists), path.unevaluated};
  }

  ConditionResult parseComparison() {
    const PropertyValue left = parseOperand();
    Unevaluated unevaluated = left.unevaluated;
    std::optional<bool> holds = asBoolean(unescape(left.text));
    for (const std::string_view relation : {"==", "!=", "<=", ">=", "<", ">"}) {
      if (!accept(relation)) continue;
      const PropertyValue right = parseOperand();
      if (!unevaluated) unevaluated = right.unevaluated;
      holds = compareOperands(unescape(left.text), relation, unescape(right.text));
      break;
    }
    if (unevaluated) return {holds.value_or(false), unevaluated};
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
    if (value.text.find("@(") != std::string::npos && properties_.expandItems) {
      const PropertyValue items = properties_.expandItems(value.text);
      value.text = items.text;
      value.addDoubtsOf(items);
    }
    if (properties_.isInTarget && value.text.find("%(") != std::string::npos)
      return unknownValue(unknown().unevaluated);
    return value;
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
      if (const PropertyValue value = read(name); value.text.empty()) return {true, value.unevaluated};
    }
  }
  return ConditionParser(*this, condition, folder).parse();
}

}  // namespace clrlayout::project
