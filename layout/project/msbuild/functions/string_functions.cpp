#include "layout/project/msbuild/functions/string_functions.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "layout/project/msbuild/values.h"
#include "layout/support/limits.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

using Arguments = std::span<const std::string>;
using Result = std::optional<std::string>;

/// Calls StartsWith, Contains or their like. A second argument is a StringComparison.
Result searchString(std::string text, std::string_view name, Arguments arguments) {
  if (arguments.empty() || arguments.size() > 2) return std::nullopt;
  std::string part = arguments[0];
  if (arguments.size() == 2) {
    if (arguments[1].ends_with("IgnoreCase")) {
      text = toLower(text);
      part = toLower(part);
    } else if (!arguments[1].ends_with("Ordinal") && !arguments[1].ends_with("Culture")) {
      return std::nullopt;
    }
  }
  if (name == "startswith") return truthText(text.starts_with(part));
  if (name == "endswith") return truthText(text.ends_with(part));
  if (name == "equals") return truthText(text == part);
  if (name == "contains") return truthText(text.find(part) != std::string::npos);
  if (name == "indexof") return std::to_string(static_cast<std::ptrdiff_t>(text.find(part)));
  if (name == "lastindexof") return std::to_string(static_cast<std::ptrdiff_t>(text.rfind(part)));
  return std::nullopt;
}

Result replaceInString(std::string_view text, const std::string& from, const std::string& to) {
  if (from.empty()) return std::nullopt;
  std::string result;
  for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
    // The caller refuses a result of this size.
    if (result.size() > limits::kProjectExpansionBytes) break;
  }
  return result.append(text);
}

/// Calls one of the methods whose first argument is a position or a length.
Result cutString(std::string text, std::string_view name, Arguments arguments) {
  if (arguments.empty() || arguments.size() > 2) return std::nullopt;
  const std::optional<std::int64_t> number = parseCount(arguments[0]);
  if (!number || std::cmp_greater(*number, limits::kProjectExpansionBytes)) return std::nullopt;
  const auto at = static_cast<std::size_t>(*number);
  if (name == "padleft" || name == "padright") {
    const char filler = arguments.size() == 2 && !arguments[1].empty() ? arguments[1].front() : ' ';
    return text.insert(name == "padleft" ? 0 : text.size(), std::max(at, text.size()) - text.size(), filler);
  }
  if (at > text.size()) return std::nullopt;
  if (name == "[]") return text.substr(at, 1);
  if (name == "insert") return text.insert(at, arguments.back());
  const std::optional<std::int64_t> count = arguments.size() == 2 ? parseCount(arguments[1]) : std::ssize(text);
  if (!count) return std::nullopt;
  if (name == "substring") return text.substr(at, static_cast<std::size_t>(*count));
  return text.erase(at, static_cast<std::size_t>(*count));
}

std::string trimString(std::string text, std::string_view name, Arguments arguments) {
  std::string characters = arguments.empty() ? " \t\r\n" : "";
  for (const std::string& argument : arguments) characters += argument;
  if (name != "trimstart") text.erase(text.find_last_not_of(characters) + 1);
  if (name != "trimend") text.erase(0, text.find_first_not_of(characters));
  return text;
}

/// Reads a part of a System.Version, which is -1 if it is left out, or spells its first parts.
Result callOnVersion(std::string_view text, std::string_view name, Arguments arguments) {
  constexpr std::array<std::string_view, 4> kParts{"major", "minor", "build", "revision"};
  const std::vector<std::string_view> parts = split(text, ".");
  if (!std::ranges::all_of(parts, [](std::string_view part) { return parseCount(part).has_value(); })) return {};
  if (const auto index = static_cast<std::size_t>(std::ranges::find(kParts, name) - kParts.begin());
      index < kParts.size()) {
    return std::to_string(index < parts.size() ? *parseCount(parts[index]) : -1);
  }
  const auto count = name == "tostring" && arguments.size() == 1 ? parseCount(arguments[0]) : std::nullopt;
  if (!count || parts.size() < 2 || *count > std::ssize(parts)) return std::nullopt;
  return fmt::to_string(fmt::join(std::span(parts).first(static_cast<std::size_t>(*count)), "."));
}

std::optional<Operand> splitString(std::string_view text, Arguments separators) {
  std::string characters;
  for (const std::string& separator : separators) {
    if (separator.size() != 1) return std::nullopt;
    characters += separator;
  }
  if (characters.empty()) return std::nullopt;
  std::vector<std::string> parts(1);
  for (const char c : text) {
    if (contains(characters, c)) {
      parts.emplace_back();
    } else {
      parts.back() += c;
    }
  }
  return Operand(Operand::Kind::Array, std::move(parts));
}

std::optional<Operand> callOnParts(const Operand& operand, std::string_view name, Arguments arguments) {
  const bool isMatch = operand.kind == Operand::Kind::Match;
  const std::vector<std::string>& parts = operand.parts;
  if ((name == "[]" || name == "getvalue" || name == "get_item") && arguments.size() == 1) {
    const std::optional<std::int64_t> index = parseCount(arguments[0]);
    if (index && *index < std::ssize(parts)) return parts[static_cast<std::size_t>(*index)];
    return index && isMatch ? std::optional<Operand>(std::string()) : std::nullopt;
  }
  if (!isMatch) return name == "length" ? std::optional<Operand>(std::to_string(parts.size())) : std::nullopt;
  if (name == "groups") return operand;
  if (name == "success") return truthText(!parts.empty());
  if (name == "value" || name == "tostring") return parts.empty() ? std::string() : parts.front();
  return std::nullopt;
}

}  // namespace

std::string Operand::escaped() const {
  if (parts.empty()) return {};
  if (kind == Kind::Unescaped) return parts.front();
  std::string text = escape(parts.front());
  for (std::size_t i = 1; kind == Kind::Array && i < parts.size(); ++i) text.append(";").append(escape(parts[i]));
  return text;
}

Call takeCall(std::string_view& rest, bool isStatic) {
  const std::string_view text = std::exchange(rest, {});
  if (!isStatic && text.starts_with('[')) {
    const std::size_t close = text.find(']');
    if (close == std::string_view::npos) return {};
    rest = text.substr(close + 1);
    return {"[]", {trim(text.substr(1, close - 1))}};
  }
  if (!isStatic && !text.starts_with('.')) return {};
  const std::size_t start = isStatic ? 0 : 1;
  std::size_t end = std::min(text.find_first_of(".([", isStatic ? text.find("::") : start), text.size());
  Call call{toLower(trim(text.substr(start, end - start)))};
  if (end < text.size() && text[end] == '(') {
    const std::size_t open = std::exchange(end, skipGroup(text, end));
    if (end == std::string_view::npos) return {};
    call.arguments = splitArguments(text.substr(open, end - open));
  }
  rest = text.substr(end);
  return call;
}

std::string truthText(bool value) {
  return value ? "True" : "False";
}

Result callOnString(const std::string& text, std::string_view name, Arguments arguments) {
  constexpr auto kCutting =
      std::to_array<std::string_view>({"substring", "remove", "insert", "padleft", "padright", "[]"});
  if (name == "length") return std::to_string(text.size());
  if (name == "tostring" && arguments.empty()) return text;
  if (name == "tolower" || name == "tolowerinvariant") return toLower(text);
  if (name == "toupper" || name == "toupperinvariant") return toUpper(text);
  if (name == "trim" || name == "trimstart" || name == "trimend") return trimString(text, name, arguments);
  if (name == "replace" && arguments.size() == 2) return replaceInString(text, arguments[0], arguments[1]);
  if (contains(kCutting, name)) return cutString(text, name, arguments);
  return searchString(text, name, arguments);
}

std::optional<Operand> callOnOperand(const Operand& operand, std::string_view name, Arguments arguments) {
  if (operand.kind == Operand::Kind::Array || operand.kind == Operand::Kind::Match) {
    return callOnParts(operand, name, arguments);
  }
  const std::string& text = operand.parts.front();
  if (name == "split") return splitString(text, arguments);
  // A group of a match is kept as its text.
  if (name == "value") return text;
  if (Result result = callOnString(text, name, arguments)) return std::move(*result);
  return callOnVersion(text, name, arguments);
}

}  // namespace clrlayout::project
