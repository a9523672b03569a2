#include "layout/check/suppressions.h"

#include <algorithm>

#include "layout/diagnostics/rules.h"
#include "layout/support/text.h"

namespace clrlayout::check {
namespace {

constexpr std::string_view kIgnoreMarker = "clrlayout-ignore";

std::size_t endOfLineAt(std::string_view text, std::size_t from) {
  return std::min(text.find_first_of("\r\n", from), text.size());
}

/// The first `;` or `{` that is in no attribute and no line comment.
std::size_t endOfDeclarationAt(std::string_view text, std::size_t from) {
  int brackets = 0;
  for (std::size_t i = from; i < text.size(); ++i) {
    if (text.substr(i).starts_with("//")) {
      i = endOfLineAt(text, i);
    } else if (text[i] == '[' || text[i] == ']') {
      brackets += text[i] == '[' ? 1 : -1;
    } else if (brackets <= 0 && (text[i] == ';' || text[i] == '{')) {
      return i;
    }
  }
  return text.size();
}

}  // namespace

Suppressions::Suppressions(std::span<const SourceFile* const> files) {
  for (const SourceFile* file : files) {
    for (std::size_t at = file->text.find(kIgnoreMarker); at != std::string::npos;
         at = file->text.find(kIgnoreMarker, endOfLineAt(file->text, at))) {
      read(*file, at);
    }
  }
}

void Suppressions::read(const SourceFile& file, std::size_t marker) {
  const std::string_view text = file.text;
  const std::size_t lineStart = text.find_last_of("\r\n", marker) + 1;
  const std::size_t lineEnd = endOfLineAt(text, marker);
  std::string_view code = trim(text.substr(lineStart, marker - lineStart));
  const bool isBlock = code.ends_with("/*");
  if ((!isBlock && !code.ends_with("//")) || std::ranges::count(code, '"') % 2 != 0) return;
  code = trim(code.substr(0, code.find_last_not_of("/*") + 1));

  std::string_view list = text.substr(0, lineEnd).substr(marker + kIgnoreMarker.size());
  if (list.starts_with(':')) list.remove_prefix(1);
  const std::vector<std::string_view> words = split(list.substr(0, list.find_first_of(":*")), ", \t");
  const SourceLocation place{&file, static_cast<std::uint32_t>(marker)};
  if (words.empty()) throw InputError("name the rule to ignore, as in '// clrlayout-ignore CL2106: reason'", place);

  const bool isAfterCode = !code.empty() && !code.ends_with(']');
  const std::size_t end = isAfterCode ? lineEnd : endOfDeclarationAt(text, isBlock ? marker : lineEnd);
  for (const std::string_view word : words) stretches_[{&file, adjustableRule(word, place)}][lineStart] = end;
}

bool Suppressions::covers(const Diagnostic& finding) const {
  const auto stretches = stretches_.find({finding.location.file, finding.code});
  if (stretches == stretches_.end()) return false;
  const auto next = stretches->second.upper_bound(finding.location.offset);
  return next != stretches->second.begin() && finding.location.offset <= std::prev(next)->second;
}

}  // namespace clrlayout::check
