#include "layout/csharp/lexing/source_text.h"

#include <utf8.h>

#include <algorithm>

#include "layout/csharp/lexing/characters.h"

namespace clrlayout::csharp {
namespace {

constexpr std::size_t kMostErrorsInFile = 1000;

}  // namespace

const char* SourceText::endOfLine(const char* from) const {
  for (;; ++from) {
    from = findAnyOf<'\n', '\r', '\xC2', '\xE2'>(from, end());
    if (isAscii(*from)) return from;
    // U+0085, U+2028 and U+2029 end a line too, unless these bytes are text in a legacy code page.
    const std::string_view rest(from, end());
    const bool isBreak =
        rest.starts_with("\xC2\x85") || rest.starts_with("\xE2\x80\xA8") || rest.starts_with("\xE2\x80\xA9");
    if (isBreak && isUtf8()) return from;
  }
}

bool SourceText::isUtf8() const {
  if (!isUtf8_) isUtf8_ = utf8::is_valid(begin(), end());
  return *isUtf8_;
}

const char* SourceText::resumeAfter(const char* directive) const {
  const std::uint32_t offset = offsetOf(directive);
  const auto found = std::ranges::lower_bound(disabled, offset, {}, &Span::begin);
  return found != disabled.end() && found->begin == offset ? begin() + found->end : endOfLine(directive);
}

void SourceText::report(SyntaxError error) {
  if (hasTooManyErrors()) return;
  const auto same = std::ranges::find(errors, error.offset, &SyntaxError::offset);
  if (same != errors.end()) {
    same->affected = {std::min(same->affected.begin, error.affected.begin),
                      std::max(same->affected.end, error.affected.end)};
    same->hidesDeclarations = same->hidesDeclarations || error.hidesDeclarations;
  } else if (errors.size() + 1 < kMostErrorsInFile) {
    errors.push_back(std::move(error));
  } else {
    errors.push_back({"too many syntax errors to read on", error.offset, {0, size()}, true});
  }
}

bool SourceText::hasTooManyErrors() const {
  return errors.size() >= kMostErrorsInFile;
}

}  // namespace clrlayout::csharp
