#pragma once

#include <string_view>
#include <vector>

#include "layout/csharp/lexing/source_text.h"

namespace clrlayout::csharp {

class Preprocessor;

/// Finds the end of what need not be taken apart: comments, directives, literals and bracketed text. Each function
/// takes the position where its subject starts and returns the one after it.
class Scanner {
 public:
  /// `firstReading` evaluates directives and takes errors. It is null when a part of the file is read again.
  Scanner(const SourceText& source, Preprocessor* firstReading) : source_(&source), firstReading_(firstReading) {}

  const SourceText& source() const { return *source_; }

  const char* skipTrivia(const char* at) const;
  const char* skipCharacterLiteral(const char* quote) const;
  /// Any kind of string, from its first quote. `holes` gets the expressions of an interpolated one.
  const char* skipString(const char* quote, std::vector<Span>* holes = nullptr, int depth = 0) const;

  struct Group {
    const char* end;
    bool isClosed;
  };

  /// From `{`, `(` or `[`. The last two give up at a `}` that belongs to something outside.
  Group skipGroup(const char* open) const;

  void report(std::string_view message, const char* at, const char* doubtEnd, bool hidesDeclarations = false) const;

 private:
  struct StringForm {
    bool isVerbatim = false;
    /// How many braces open a hole; 0 if it is not interpolated.
    std::size_t dollars = 0;
    /// 3 or more for a raw string.
    std::size_t quotes = 1;
  };

  StringForm formOf(const char* quote) const;
  const char* skipHole(const char* at, std::vector<Span>* holes, int depth) const;
  const char* skipComment(const char* slash) const;
  const char* skipDirective(const char* hash) const;
  const char* skipConflictMarker(const char* at) const;
  /// Steps over a comment, literal, directive or conflict marker, or else over one byte.
  const char* skipOpaque(const char* at, int depth) const;
  template <char Open, char Close>
  Group skipBetween(const char* open) const;

  const SourceText* source_;
  Preprocessor* firstReading_;
};

}  // namespace clrlayout::csharp
