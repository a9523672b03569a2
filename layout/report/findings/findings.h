#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "layout/check/outcome.h"
#include "layout/io/file_system.h"
#include "layout/report/formats/terminal.h"

/// What the formats of findings have in common. findings_formats.h lists the formats.
namespace clrlayout::report {

/// All that a format may need to tell the outcome of `check` or `diff`.
struct FindingsReport {
  const check::Outcome& outcome;
  /// A format asks this where the checkout begins.
  const io::FileSystem& files;
  /// The files that were read. A format that must give every finding a place uses one of them for those that have none.
  std::span<const std::string> inputs;
  std::string_view toolVersion;
  Colour colour = Colour::Off;
};

/// Gives a sentence such as "Checked 12 types for all targets on net10.0: 1 error, 2 warnings."
std::string summarize(const check::Outcome& outcome);

/// Gives the message, then the platforms and the fix if there are any, with `separator` between them. Control
/// characters from the inputs are spelt out.
std::string describeInFull(const Diagnostic& finding, std::string_view separator);

/// Lists errors, then warnings, then notes, for a format that may have to leave some findings out.
std::vector<const Diagnostic*> worstFirst(const check::Outcome& outcome);

/// Gives the position just after the last character of the line in which `location` starts.
SourcePosition endOfLine(SourceLocation location);

/// Writes each byte for which `isSpecial` holds as `%` and two hexadecimal digits.
std::string percentEncode(std::string_view text, bool (*isSpecial)(char));

/// A Markdown report stops here, since a comment on GitHub holds 65,536 characters.
inline constexpr std::size_t kCommentBytes = 60'000;

}  // namespace clrlayout::report
