#include "layout/diagnostics/shell_words.h"

#include <algorithm>
#include <cctype>
#include <string_view>

namespace clrlayout {

std::string quotedForShell(const std::string& word) {
#ifdef _WIN32
  constexpr std::string_view kPlain = "_-./\\+:";
  constexpr char kQuote = '"';
  constexpr std::string_view kEscapedQuote = "\"\"";
#else
  constexpr std::string_view kPlain = "_-./+:,=";
  constexpr char kQuote = '\'';
  constexpr std::string_view kEscapedQuote = "'\\''";
#endif
  const auto isPlain = [&](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || kPlain.find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, isPlain)) return word;
  std::string quoted(1, kQuote);
  for (const char& c : word) quoted += c == kQuote ? kEscapedQuote : std::string_view(&c, 1);
  return quoted + kQuote;
}

}  // namespace clrlayout
