// Projects use regular expressions mostly to take TargetFramework apart. The standard library's ECMAScript dialect
// serves for those patterns that mean the same in .NET, and that cannot take long. Any other is left unevaluated.

#include <algorithm>
#include <cctype>
#include <regex>

#include "layout/project/msbuild/functions/string_functions.h"
#include "layout/support/lists.h"

namespace clrlayout::project {
namespace {

/// The library matches by recursion and backtracking, so these bound its stack and its time.
constexpr std::size_t kLongestRegexText = 256;
constexpr double kMostRegexSteps = 1e8;

bool isPlainAscii(std::string_view text) {
  return text.size() <= kLongestRegexText && std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
}

bool isPortablePattern(std::string_view pattern, std::size_t inputLength) {
  for (const char* construct : {")*", ")+", "){", "[[", "[]", "[^]", "-[", "[:"}) {
    if (pattern.find(construct) != std::string_view::npos) return false;
  }
  double steps = 1;
  int loops = 0;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == '\\' && i + 1 < pattern.size()) {
      ++i;
      const auto c = static_cast<unsigned char>(pattern[i]);
      if (std::isalnum(c) != 0 && !contains(std::string_view("dDwWsSb"), pattern[i])) return false;
    } else if (contains(std::string_view("*+{"), pattern[i])) {
      // The loops can share the input out in as many ways as this binomial coefficient says.
      ++loops;
      steps *= static_cast<double>(inputLength + static_cast<std::size_t>(loops)) / loops;
    } else if (contains(std::string_view("?|"), pattern[i])) {
      steps *= 2;
    }
  }
  return steps * static_cast<double>(inputLength) <= kMostRegexSteps;
}

/// Of .NET's substitutions, only `$1` to `$9` for a group that exists mean the same.
bool isPortableReplacement(std::string_view text, std::size_t groups) {
  const auto digitAt = [&](std::size_t at) { return at < text.size() ? text[at] - '0' : -1; };
  for (std::size_t at = text.find('$'); at != std::string_view::npos; at = text.find('$', at + 1)) {
    const int group = digitAt(at + 1);
    if (group < 1 || group > std::min(9, static_cast<int>(groups))) return false;
    if (digitAt(at + 2) >= 0 && digitAt(at + 2) <= 9) return false;
  }
  return true;
}

}  // namespace

std::optional<Operand> callRegex(std::string_view name, std::span<const std::string> arguments) {
  const std::size_t count = name == "replace" ? 3 : 2;
  const bool ignoresCase = arguments.size() == count + 1 && arguments.back().ends_with("RegexOptions.IgnoreCase");
  if ((arguments.size() != count && !ignoresCase) || !std::ranges::all_of(arguments, isPlainAscii)) return std::nullopt;
  const std::string& input = arguments[0];
  if (!isPortablePattern(arguments[1], input.size())) return std::nullopt;
  try {
    const std::regex pattern(arguments[1],
                             ignoresCase ? std::regex::ECMAScript | std::regex::icase : std::regex::ECMAScript);
    std::smatch match;
    const bool isFound = std::regex_search(input, match, pattern);
    if (name == "ismatch") return truthText(isFound);
    if (name == "match") return Operand(Operand::Kind::Match, {match.begin(), match.end()});
    if (name != "replace" || !isPortableReplacement(arguments[2], pattern.mark_count())) return std::nullopt;
    return std::regex_replace(input, pattern, arguments[2]);
  } catch (const std::regex_error&) {
    return std::nullopt;
  }
}

}  // namespace clrlayout::project
