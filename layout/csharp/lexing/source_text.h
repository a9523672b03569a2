#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "layout/support/source.h"

namespace clrlayout::csharp {

/// The bytes [begin, end) of a file.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  bool empty() const { return begin >= end; }
  bool overlaps(Span other) const { return begin < other.end && other.begin < end; }
  bool contains(Span other) const { return begin <= other.begin && other.end <= end; }
};

struct SyntaxError {
  std::string message;
  std::uint32_t offset = 0;
  /// The text that cannot be trusted because of the error.
  Span affected;
  /// Declarations in the affected text may have gone unseen, or into the wrong scope.
  bool hidesDeclarations = false;
  /// The text is nested deeper than clrlayout reads, and may be valid C#.
  bool isOverLimit = false;
};

/// A file, together with what its first reading found out: the inactive code and the syntax errors. With those, any
/// part of it can be read again later.
class SourceText {
 public:
  explicit SourceText(const SourceFile& source) : file(&source) {}

  const SourceFile* file;
  /// The inactive code, in order. Each span runs from the `#` of the directive that turns code off to the end of the
  /// directive that turns it on again.
  std::vector<Span> disabled;
  std::vector<SyntaxError> errors;

  const char* begin() const { return file->text.data(); }
  const char* end() const { return begin() + file->text.size(); }
  std::uint32_t size() const { return static_cast<std::uint32_t>(file->text.size()); }
  std::uint32_t offsetOf(const char* at) const { return static_cast<std::uint32_t>(at - begin()); }
  std::string_view textOf(Span span) const { return {begin() + span.begin, span.end - span.begin}; }
  SourceLocation locate(std::uint32_t offset) const { return {file, offset}; }

  /// Finds the line break at or after `from`, or else the end of the file.
  const char* endOfLine(const char* from) const;
  /// Tells where the code resumes after a directive that has been evaluated.
  const char* resumeAfter(const char* directive) const;

  /// Stores a name that is written with escapes, and so cannot be a view of the file's text.
  std::string_view keep(std::string name) const { return *names_.insert(std::move(name)).first; }

  /// Records an error. Errors at one offset are merged, since looking ahead reads some text twice.
  void report(SyntaxError error);
  /// Tells whether the file has so many errors that none of it is trusted, and the rest is not worth reading.
  bool hasTooManyErrors() const;

 private:
  bool isUtf8() const;

  mutable std::set<std::string> names_;
  mutable std::optional<bool> isUtf8_;
};

}  // namespace clrlayout::csharp
