#pragma once

#include <string_view>

#include "layout/csharp/lexing/lexer.h"

/// How reading ends where the text is broken or too deep.
///
/// Broken text throws ReadFailure, which makes one declaration unresolved. Text that is over a limit may be valid, so
/// it ends the command instead, with InputError. The parser cannot do that itself, because the user may have asked
/// about other types only. It marks the failure, which becomes an InputError when that declaration is needed.
namespace clrlayout::csharp {

/// Makes the failure for nesting past `limit`. `what` starts its message: "a type is nested".
ReadFailure overLimit(std::string_view what, int limit, SourceLocation location);

/// Gives the failure of a declaration that rests on a syntax error.
ReadFailure failureOf(const SourceText& source, const SyntaxError& error);

/// Gives what a failure leaves in the model in place of a declaration. Throws InputError if it is over a limit.
DefinitionProblem problemOf(ReadFailure failure);

/// Throws the InputError for nesting past `limit` in a declaration that is needed.
[[noreturn]] void stopAtLimit(std::string_view what, int limit, SourceLocation location);

/// Counts one level of a recursion that the input drives, and calls `stopAtLimit` past `limit`.
class DepthGuard {
 public:
  DepthGuard(int& depth, int limit, std::string_view what, SourceLocation location) : depth_(depth) {
    if (depth >= limit) stopAtLimit(what, limit, location);
    ++depth;
  }
  DepthGuard(const DepthGuard&) = delete;
  DepthGuard& operator=(const DepthGuard&) = delete;
  ~DepthGuard() { --depth_; }

 private:
  int& depth_;
};

}  // namespace clrlayout::csharp
