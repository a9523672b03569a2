#pragma once

#include <string>
#include <string_view>

#include "layout/csharp/syntax/syntax.h"

namespace clrlayout::repair {

/// The habits of one file, which new code in it follows.
struct FileStyle {
  std::string_view lineBreak = "\n";
  /// One level of indentation.
  std::string indent = "    ";
  /// The file has more `IntPtr` than `nint`, or more `Int32` than `int`.
  bool prefersIntPtr = false;
  bool prefersSystemNames = false;
  /// A type's opening brace stands on a line of its own.
  bool breaksBeforeBrace = true;
};

FileStyle styleOf(const csharp::SyntaxTree& tree);

/// Gives the offset at which the line around `offset` begins.
std::uint32_t startOfLine(std::string_view text, std::uint32_t offset);

/// Gives the blanks with which that line begins.
std::string_view indentAt(std::string_view text, std::uint32_t offset);

/// Tells whether only blanks stand before `offset` on its line.
bool beginsLine(std::string_view text, std::uint32_t offset);

/// Widens `span` over what would be left behind if it were deleted: its whole lines if it has them to itself, and
/// otherwise the blanks after it.
csharp::Span withItsSpace(std::string_view text, csharp::Span span);

}  // namespace clrlayout::repair
