#include "layout/csharp/syntax/locations.h"

#include "layout/csharp/lexing/lexer.h"

namespace clrlayout::csharp {

SourceLocation withTokenLength(SourceLocation location) {
  if (!location.hasLine() || location.length > 0 || location.offset >= location.file->text.size()) return location;
  const SourceText source(*location.file);
  const Span token = Lexer(source, {location.offset, source.size()}).token.span;
  const bool isOnOneLine = source.textOf(token).find_first_of("\r\n") == std::string_view::npos;
  return token.begin == location.offset && isOnOneLine ? locateSpan(source, token) : location;
}

SourceLocation locateName(const SourceText& source, std::uint32_t offset, std::string_view name) {
  // A name without `@` or escapes is a view of the file itself, so it need not be read again.
  if (name.data() != source.begin() + offset) return withTokenLength(source.locate(offset));
  return {source.file, offset, static_cast<std::uint32_t>(name.size())};
}

}  // namespace clrlayout::csharp
