#include "layout/support/input_error.h"

namespace clrlayout {

InputError::InputError(const std::string& message, SourceLocation location)
    : std::runtime_error(message), where(toString(location)) {
  const SourcePosition position = positionOf(location);
  lineText = position.lineText;
  before = position.before;
}

}  // namespace clrlayout
