#include "layout/native/headers/include_lines.h"

#include <algorithm>

#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

/// Gives the end of the string or character that starts at `at`. A stray quote, as in `#error don't`, ends with its
/// line.
std::size_t endOfCLiteral(std::string_view text, std::size_t at) {
  const char quote = text[at];
  for (++at; at < text.size() && text[at] != quote && text[at] != '\n'; ++at) {
    if (text[at] == '\\') ++at;
  }
  return std::min(at + 1, text.size());
}

/// Headers often show in a comment how they are to be included.
std::string withoutCComments(std::string_view text) {
  std::string code;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("//")) {
      at = text.find('\n', at);
    } else if (rest.starts_with("/*")) {
      at = std::min(text.find("*/", at + 2), text.size()) + 2;
      code += ' ';
    } else {
      const std::size_t end = text[at] == '"' || text[at] == '\'' ? endOfCLiteral(text, at) : at + 1;
      code += text.substr(at, end - at);
      at = end;
    }
  }
  return code;
}

}  // namespace

std::vector<IncludeLine> includeLinesOf(std::string_view text) {
  constexpr std::string_view kDirective = "include";
  const std::string code = withoutCComments(text);
  std::vector<IncludeLine> includes;
  for (std::string_view line : split(code, "\n")) {
    if (!line.starts_with('#')) continue;
    line = trim(line.substr(1));
    if (!line.starts_with(kDirective)) continue;
    line = trim(line.substr(kDirective.size()));
    const bool isQuoted = line.starts_with('"');
    const std::size_t end = line.find(isQuoted ? '"' : '>', 1);
    if ((isQuoted || line.starts_with('<')) && end != std::string_view::npos) {
      includes.push_back({std::string(line.substr(1, end - 1)), isQuoted});
    }
  }
  return includes;
}

}  // namespace clrlayout::native
