#include "layout/project/msbuild/values.h"

#include <algorithm>
#include <charconv>
#include <set>

#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

bool isQuote(char c) {
  return c == '\'' || c == '"' || c == '`';
}

}  // namespace

void PropertyValue::addDoubtsOf(const PropertyValue& part) {
  if (!unevaluated) unevaluated = part.unevaluated;
  if (!unknownEntries) unknownEntries = part.unknownEntries;
  doubtfulEntries.insert(part.doubtfulEntries.begin(), part.doubtfulEntries.end());
}

void PropertyValue::distrust(const Unevaluated& cause) {
  if (!unevaluated) unevaluated = cause;
  if (!unknownEntries) unknownEntries = cause;
  for (const std::string_view entry : splitList(text)) doubtfulEntries.emplace(entry, cause);
}

PropertyValue unknownValue(const Unevaluated& cause) {
  return {.text = {kUnknownPiece}, .unevaluated = cause, .unknownEntries = cause};
}

PropertyValue eitherOf(PropertyValue likely, const PropertyValue& other, const Unevaluated& cause) {
  likely.addDoubtsOf(other);
  if (likely.text == other.text) return likely;
  if (!likely.unevaluated) likely.unevaluated = cause;
  const auto entriesOf = [](const PropertyValue& value) {
    const std::vector<std::string_view> entries = splitList(value.text);
    return std::set(entries.begin(), entries.end());
  };
  std::vector<std::string_view> different;
  std::ranges::set_symmetric_difference(entriesOf(likely), entriesOf(other), std::back_inserter(different));
  for (const std::string_view entry : different) likely.doubtfulEntries.emplace(entry, cause);
  return likely;
}

ConditionResult operator&(const ConditionResult& a, const ConditionResult& b) {
  if (a.isKnownFalse() || b.isKnownFalse()) return {.holds = false};
  return {a.holds && b.holds, a.unevaluated ? a.unevaluated : b.unevaluated};
}

ConditionResult operator!(const ConditionResult& result) {
  return {!result.holds, result.unevaluated};
}

std::string unescape(std::string_view text) {
  if (text.find('%') == kNowhere) return std::string(text);
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char code = 0;
    const char* digits = text.data() + i + 1;
    const bool isEscape =
        text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
    plain += isEscape ? static_cast<char>(code) : text[i];
    if (isEscape) i += 2;
  }
  return plain;
}

std::string escape(std::string_view text) {
  if (text.find_first_of("%;") == kNowhere) return std::string(text);
  std::string escaped;
  for (const char c : text) {
    if (c == '%' || c == ';') {
      escaped += c == '%' ? "%25" : "%3B";
    } else {
      escaped += c;
    }
  }
  return escaped;
}

std::size_t skipGroup(std::string_view text, std::size_t open) {
  // This is a stack of the characters that close the open groups. Within quotes, only `$(` and `@(` open another.
  std::string closers(1, text[open] == '(' ? ')' : text[open]);
  for (std::size_t i = open + 1; i < text.size(); ++i) {
    const bool isQuoted = closers.back() != ')';
    if (text[i] == closers.back()) {
      closers.pop_back();
      if (closers.empty()) return i + 1;
    } else if (text[i] == '(' && (!isQuoted || text[i - 1] == '$' || text[i - 1] == '@')) {
      closers += ')';
    } else if (!isQuoted && isQuote(text[i])) {
      closers += text[i];
    }
  }
  return kNowhere;
}

std::vector<std::string_view> splitList(std::string_view text) {
  if (text.find("@(") == kNowhere) return split(text, ";");
  std::vector<std::string_view> entries;
  for (std::size_t start = 0, i = 0; i <= text.size();) {
    if (i < text.size() && text[i] != ';') {
      i = text.substr(i).starts_with("@(") ? std::min(skipGroup(text, i + 1), text.size()) : i + 1;
      continue;
    }
    if (const std::string_view entry = trim(text.substr(start, i - start)); !entry.empty()) entries.push_back(entry);
    start = ++i;
  }
  return entries;
}

std::vector<std::string_view> splitArguments(std::string_view list) {
  std::vector<std::string_view> arguments;
  if (trim(list.substr(1)) == ")") return arguments;
  for (std::size_t start = 1, i = 1; i < list.size();) {
    if (list[i] != ',' && list[i] != ')') {
      i = list[i] == '(' || isQuote(list[i]) ? skipGroup(list, i) : i + 1;
      continue;
    }
    const std::string_view argument = trim(list.substr(start, i - start));
    arguments.push_back(argument.size() > 1 && isQuote(argument[0]) ? argument.substr(1, argument.size() - 2)
                                                                    : argument);
    start = ++i;
  }
  return arguments;
}

}  // namespace clrlayout::project
