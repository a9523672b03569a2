#include "layout/csharp/syntax/failures.h"

#include <fmt/core.h>

#include "layout/csharp/syntax/locations.h"
#include "layout/support/input_error.h"

namespace clrlayout::csharp {

ReadFailure overLimit(std::string_view what, int limit, SourceLocation location) {
  return {
      .message = fmt::format("{} deeper than the limit of {}", what, limit), .location = location, .isOverLimit = true};
}

ReadFailure failureOf(const SourceText& source, const SyntaxError& error) {
  return {.message = error.message, .location = source.locate(error.offset), .isOverLimit = error.isOverLimit};
}

DefinitionProblem problemOf(ReadFailure failure) {
  failure.location = withTokenLength(failure.location);
  if (failure.isOverLimit) throw InputError(failure.message, failure.location);
  return failure;
}

void stopAtLimit(std::string_view what, int limit, SourceLocation location) {
  throw InputError(overLimit(what, limit, location).message, withTokenLength(location));
}

}  // namespace clrlayout::csharp
