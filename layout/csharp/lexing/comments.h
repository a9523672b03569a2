#pragma once

#include <string_view>
#include <vector>

#include "layout/csharp/lexing/source_text.h"

namespace clrlayout::csharp {

/// A comment, and the code that it is attached to.
struct AttachedComment {
  /// What stands between the comment's delimiters.
  Span text;
  Span code;
};

/// Finds, in source order, the comments whose text begins with `prefix`. The file has been parsed, so branches of an
/// `#if` that are inactive hold no comments.
///
/// A comment that follows code is attached to its line. Any other is attached to the next declaration, up to its `;`
/// or `{`. The carets show what each of these is attached to:
///
///     bool a; bool b;  // one          // two                         enum E { /* three */ A = 1, B }
///     ^^^^^^^^^^^^^^^                  [Obsolete("[;")] struct S {                         ^^^^^^
///                                      ^^^^^^^^^^^^^^^^^^^^^^^^^^^
///
/// An enum member or a parameter ends at its comma, and nothing reaches past the bracket that encloses the comment.
/// Attributes are part of a declaration, so a comment that follows one is attached to both its line and that
/// declaration.
std::vector<AttachedComment> findAttachedComments(const SourceText& source, std::string_view prefix);

}  // namespace clrlayout::csharp
