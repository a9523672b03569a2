#include "layout/csharp/generated/template_places.h"

#include <algorithm>
#include <charconv>
#include <string_view>

#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::csharp {

// The directive is `#line 4 "Panel.razor"` or `#line (4,8)-(4,30) "Panel.razor"`, and numbers the line after it.
SourceLocation placeInTemplate(SourceLocation name, const SourceFile& source) {
  constexpr std::string_view kDirective = "#line ";
  const SourceLocation start{&source, 0};
  const std::string_view before = std::string_view(name.file->text).substr(0, name.offset);
  const std::size_t at = before.rfind(kDirective);
  if (at == std::string_view::npos) return start;
  const std::string_view since = before.substr(at + kDirective.size());
  std::string_view directive = trim(since.substr(0, since.find('\n')));
  if (directive.starts_with('(')) directive.remove_prefix(1);
  std::ptrdiff_t line = 0;
  std::from_chars(directive.data(), directive.data() + directive.size(), line);
  if (line <= 0 || !directive.ends_with(std::string(fileNameOf(source.path)) + '"')) return start;

  positionOf(start);
  const auto index = static_cast<std::size_t>(line - 2 + std::ranges::count(since, '\n'));
  if (index >= source.lineStarts.size()) return start;
  const std::uint32_t lineStart = source.lineStarts[index];
  const std::string_view text = positionOf({&source, lineStart}).lineText;
  // Razor copies code as it is written, so the name has the same distance from the end of its line, or else is found.
  const std::string_view written = std::string_view(name.file->text).substr(name.offset, name.length);
  const SourcePosition generated = positionOf(name);
  std::size_t column = text.find(trim(generated.lineText.substr(generated.before.size())));
  if (column == std::string_view::npos) column = text.find(written);
  if (column == std::string_view::npos) return {&source, lineStart};
  return {&source, lineStart + static_cast<std::uint32_t>(column), name.length};
}

}  // namespace clrlayout::csharp
