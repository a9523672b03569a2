#pragma once

#include <cstdint>
#include <string_view>

#include "layout/csharp/lexing/source_text.h"

/// Syntax trees keep only where a name starts. These functions find where it ends, for reports that mark a range.
namespace clrlayout::csharp {

/// Extends a location without a length over the token that starts there, if one does and it ends on the same line.
SourceLocation withTokenLength(SourceLocation location);

SourceLocation locateName(const SourceText& source, std::uint32_t offset, std::string_view name);

/// Gives the range of the name of a type, member or parameter as it is written, with any `@` or escapes.
template <typename Declaration>
SourceLocation locateName(const SourceText& source, const Declaration& declaration) {
  return locateName(source, declaration.nameOffset, declaration.name);
}

inline SourceLocation locateSpan(const SourceText& source, Span span) {
  return {source.file, span.begin, span.end - span.begin};
}

}  // namespace clrlayout::csharp
