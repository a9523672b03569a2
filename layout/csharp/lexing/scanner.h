#pragma once

#include <string_view>
#include <vector>

#include "layout/csharp/lexing/source_text.h"

namespace clrlayout::csharp {

class Preprocessor;

/// Finds the ends of the things that need not be taken apart: comments, directives, literals and bracketed text. Each
/// `skip` function takes the position where its thing starts, and returns the position after it.
///
/// Most of a C# file is method bodies, which cannot declare fields. The parser passes them with `skipGroup`, which
/// makes no tokens. It searches, 16 bytes at a time, for the few characters that can change the depth or hide a
/// bracket, and stops only at those:
///
///     { if (a) { Log("}"); } /* } */ }
///     ^        ^     ^     ^ ^       ^
///     1        2   string  1 comment 0
///
/// A string, character literal, comment or directive is passed as a whole, so the braces in it do not count.
class Scanner {
 public:
  /// On the first reading of a file, `preprocessor` evaluates its directives and collects its errors. It is null when a
  /// part of the file is read again, since `source` then knows which code is inactive.
  Scanner(const SourceText& source, Preprocessor* preprocessor) : source_(&source), preprocessor_(preprocessor) {}

  const SourceText& source() const { return *source_; }

  /// Passes what Roslyn calls trivia: spaces, comments, directives, inactive code and merge conflict markers.
  const char* skipTrivia(const char* at) const;
  /// Lists the comments in the trivia between two tokens, except those on a directive's line or in inactive code.
  std::vector<Span> commentsIn(Span trivia) const;
  const char* skipCharacterLiteral(const char* quote) const;
  /// Passes a string of any kind, from its first quote. The expressions of an interpolated one are added to `holes`.
  const char* skipString(const char* quote, std::vector<Span>* holes = nullptr, int depth = 0) const;

  struct Group {
    const char* end;
    bool isClosed;
  };

  /// Passes a group from its `{`, `(` or `[`. The last two give up at a `}` that belongs to something outside, so that
  /// a missing `)` costs one member and not the rest of the file.
  Group skipGroup(const char* open) const;

  /// Records a syntax error that affects the text from `at` to `affectedEnd`. Does nothing on a later reading.
  void report(std::string_view message, const char* at, const char* affectedEnd, bool hidesDeclarations = false) const;

 private:
  struct StringForm {
    bool isVerbatim = false;
    /// The number of braces that open an interpolation, or 0 for a string that has none.
    std::size_t dollars = 0;
    /// The number of quotes that open the string, which is 3 or more for a raw string.
    std::size_t quotes = 1;
  };

  StringForm formOf(const char* quote) const;
  void reportDeepInterpolation(const char* quote) const;
  const char* skipHole(const char* at, std::vector<Span>* holes, int depth) const;
  const char* skipComment(const char* slash) const;
  const char* skipDirective(const char* hash) const;
  const char* skipConflictMarker(const char* at) const;
  /// Steps over a comment, literal, directive or conflict marker, or else over one byte.
  const char* skipOpaque(const char* at, int depth) const;
  template <char Open, char Close>
  Group skipBetween(const char* open) const;

  const SourceText* source_;
  Preprocessor* preprocessor_;
};

}  // namespace clrlayout::csharp
