#include "layout/model/diagnostic.h"

namespace clrlayout {

std::string_view nameOf(Severity severity) {
  if (severity == Severity::Error) return "error";
  return severity == Severity::Warning ? "warning" : "note";
}

InputError::InputError(const std::string& message, SourceLocation location)
    : std::runtime_error(message), where(toString(location)) {
  const SourcePosition position = positionOf(location);
  lineText = position.lineText;
  before = position.before;
}

}  // namespace clrlayout
