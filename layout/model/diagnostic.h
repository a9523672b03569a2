#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "layout/model/codes.h"
#include "layout/model/platform.h"
#include "layout/model/source.h"

namespace clrlayout {

enum class Severity : std::uint8_t { Note, Warning, Error };

std::string_view nameOf(Severity severity);

struct Diagnostic {
  Code code;
  Severity severity = Severity::Error;
  std::string message;
  SourceLocation location;
  /// The full name of the type that it is about, if any.
  std::string type;
  /// What to do about it, if that is known.
  std::string fix;
  /// Where it holds. Empty when it does not depend on the platform.
  std::vector<Platform> platforms;
};

/// The work cannot be done: wrong usage, or an input that is missing, malformed or over a limit.
class InputError : public std::runtime_error {
 public:
  /// The location is spelt out at once, with its source line, since the file may not outlive the throw.
  explicit InputError(const std::string& message, SourceLocation location = {});

  /// `file:line:column`, the file alone, or empty.
  std::string where;
  std::string lineText;
  /// The part of `lineText` before the caret.
  std::string before;
};

}  // namespace clrlayout
