#pragma once

#include <stdexcept>
#include <string>

#include "layout/support/source.h"

namespace clrlayout {

/// The work cannot be done, because of wrong usage or an input that is missing, malformed or over a limit. The
/// program prints it and exits with status 2.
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
