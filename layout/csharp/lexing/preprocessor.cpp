#include "layout/csharp/lexing/preprocessor.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "layout/csharp/lexing/characters.h"
#include "layout/support/invariant.h"
#include "layout/support/limits.h"
#include "layout/support/text.h"

namespace clrlayout::csharp {
namespace {

std::string_view withoutLeadingSpaces(std::string_view text) {
  while (!text.empty()) {
    const std::size_t length = spaceLength(text.data(), text.data() + text.size());
    if (length == 0) break;
    text.remove_prefix(length);
  }
  return text;
}

std::string takeSymbol(std::string_view& text) {
  text = withoutLeadingSpaces(text);
  std::string symbol;
  const char* start = text.data();
  const char* end = start + text.size();
  text = {readIdentifier(start, end, symbol), end};
  return symbol;
}

/// Evaluates the expression of an #if or #elif by recursive descent. From the loosest, the operators are `||`, `&&`,
/// `==` with `!=`, and `!`. Both sides are always read, so that every symbol is recorded as tested.
class ConditionReader {
 public:
  ConditionReader(std::string_view text, Preprocessor& preprocessor) : text_(text), preprocessor_(preprocessor) {}

  /// Gives nothing for a malformed expression.
  std::optional<bool> evaluate() {
    const bool value = readOr(0);
    const bool isAtEnd = take("//") || text_.empty();
    return isAtEnd && !isMalformed_ ? std::optional(value) : std::nullopt;
  }

  bool isOverLimit() const { return isOverLimit_; }

 private:
  bool take(std::string_view wanted) {
    text_ = withoutLeadingSpaces(text_);
    if (isMalformed_ || !text_.starts_with(wanted)) return false;
    text_.remove_prefix(wanted.size());
    return true;
  }

  bool readOr(int depth) {
    bool value = readAnd(depth);
    while (take("||")) value = readAnd(depth) || value;
    return value;
  }

  bool readAnd(int depth) {
    bool value = readEquality(depth);
    while (take("&&")) value = readEquality(depth) && value;
    return value;
  }

  bool readEquality(int depth) {
    bool value = readUnary(depth);
    for (;;) {
      const bool wantsEqual = take("==");
      if (!wantsEqual && !take("!=")) return value;
      value = (readUnary(depth) == value) == wantsEqual;
    }
  }

  bool readUnary(int depth) {
    if (depth > limits::kSyntaxDepth) isMalformed_ = isOverLimit_ = true;
    if (take("!")) return !readUnary(depth + 1);
    if (take("(")) {
      const bool value = readOr(depth + 1);
      if (!take(")")) isMalformed_ = true;
      return value;
    }
    const std::string symbol = takeSymbol(text_);
    if (symbol.empty() || isDigit(symbol.front())) isMalformed_ = true;
    // The compiler accepts `true` and `false` in any case here.
    if (isMalformed_ || equalsIgnoringCase(symbol, "false")) return false;
    return equalsIgnoringCase(symbol, "true") || preprocessor_.isDefined(symbol);
  }

  std::string_view text_;
  Preprocessor& preprocessor_;
  bool isMalformed_ = false;
  bool isOverLimit_ = false;
};

bool isBranchDirective(std::string_view name) {
  return name == "if" || name == "elif" || name == "else" || name == "endif";
}

}  // namespace

bool Preprocessor::isDefined(std::string_view symbol) {
  if (const auto local = definedInFile_.find(symbol); local != definedInFile_.end()) return local->second;
  return tested_.emplace(symbol, symbols_.contains(symbol)).first->second;
}

Preprocessor::Directive Preprocessor::readDirective(const char* hash) const {
  const std::string_view line = withoutLeadingSpaces({hash + 1, source_.endOfLine(hash)});
  const auto length = static_cast<std::size_t>(std::ranges::find_if_not(line, isAsciiWordCharacter) - line.begin());
  return {source_.offsetOf(hash), line.substr(0, length), line.substr(length)};
}

const char* Preprocessor::evaluate(const char* hash) {
  if (source_.offsetOf(hash) < evaluatedTo_) return source_.resumeAfter(hash);
  const Directive directive = readDirective(hash);
  const char* resume = directive.end();
  if (!isBranchDirective(directive.name)) {
    applyOther(directive);
  } else if (!applyBranch(directive)) {
    resume = skipDisabled(resume);
    source_.disabled.push_back({directive.offset, source_.offsetOf(resume)});
  }
  evaluatedTo_ = source_.offsetOf(resume);
  return resume;
}

bool Preprocessor::applyBranch(const Directive& directive) {
  const std::uint32_t end = source_.offsetOf(directive.end());
  if (directive.name == "if") openConditionals_.push_back({.offset = directive.offset});
  if (openConditionals_.empty()) {
    source_.report({fmt::format("#{} has no #if", directive.name), directive.offset, {0, end}, true});
    return true;
  }
  Conditional& conditional = openConditionals_.back();
  if (directive.name == "endif") {
    if (conditional.error) {
      conditional.error->affected = {conditional.offset, end};
      source_.report(std::move(*conditional.error));
    }
    openConditionals_.pop_back();
    return true;
  }
  if (conditional.hasElse && !conditional.error) {
    conditional.error = {fmt::format("#{} follows #else", directive.name), directive.offset, {}, true};
  }
  conditional.hasElse = directive.name == "else";
  if (conditional.hasTakenBranch) return false;
  conditional.hasTakenBranch = conditionHolds(directive);
  return conditional.hasTakenBranch;
}

bool Preprocessor::conditionHolds(const Directive& directive) {
  invariant(!openConditionals_.empty(), "a condition belongs to an open #if");
  const std::string_view rest = withoutLeadingSpaces(directive.rest);
  ConditionReader reader(rest, *this);
  std::optional<bool> value;
  if (directive.name != "else") {
    value = reader.evaluate();
  } else if (rest.empty() || rest.starts_with("//")) {
    value = true;
  }
  if (!value && !openConditionals_.back().error) {
    std::string message = reader.isOverLimit()
                              ? fmt::format("a condition is nested deeper than the limit of {}", limits::kSyntaxDepth)
                              : fmt::format("malformed #{}", directive.name);
    openConditionals_.back().error = {std::move(message), directive.offset, {}, true, reader.isOverLimit()};
  }
  // The first branch stands in for a malformed one, so that its types are reported as unreadable, not lost.
  return value.value_or(true);
}

void Preprocessor::applyOther(const Directive& directive) {
  constexpr auto kHarmless =
      std::to_array<std::string_view>({"region", "endregion", "pragma", "nullable", "warning", "line", "r", "load"});
  const Span line{directive.offset, source_.offsetOf(directive.end())};
  std::string_view rest = directive.rest;
  // `#!` and `#:` head a file-based program, and the compiler ignores them.
  const bool isForTheSdk = directive.name.empty() && (rest.starts_with('!') || rest.starts_with(':'));
  if (directive.name == "define" || directive.name == "undef") {
    definedInFile_[takeSymbol(rest)] = directive.name == "define";
  } else if (directive.name == "error") {
    source_.report({"an #error directive is reached with these symbols", directive.offset, line});
  } else if (!isForTheSdk && std::ranges::find(kHarmless, directive.name) == kHarmless.end()) {
    source_.report({fmt::format("#{} is not a C# directive", directive.name), directive.offset, line});
  }
}

const char* Preprocessor::skipDisabled(const char* from) {
  const char* end = source_.end();
  for (std::size_t depth = 0; from < end;) {
    while (from < end && (isLineBreak(*from) || spaceLength(from, end) != 0)) {
      from += std::max<std::size_t>(spaceLength(from, end), 1);
    }
    if (*from != '#') {
      from = source_.endOfLine(from);
      continue;
    }
    const Directive directive = readDirective(from);
    from = directive.end();
    if (directive.name == "if") {
      ++depth;
    } else if (depth > 0) {
      if (directive.name == "endif") --depth;
    } else if (isBranchDirective(directive.name) && applyBranch(directive)) {
      break;
    }
  }
  return from;
}

void Preprocessor::finish() {
  if (openConditionals_.empty()) return;
  source_.report({"#if has no #endif",
                  openConditionals_.front().offset,
                  {openConditionals_.front().offset, source_.size()},
                  true});
}

}  // namespace clrlayout::csharp
