#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "layout/csharp/syntax/syntax.h"

namespace clrlayout::csharp {

/// What a body does with one value that may be a pointer. No name in it is bound.
struct PointerTrace {
  /// A call that gives the pointer or is given it.
  struct Call {
    /// What stands before the method's name, without the dot. It may be empty.
    Span qualifier;
    std::string_view name;
    std::size_t argumentCount = 0;
    /// This is absent where the pointer is the result.
    std::optional<std::size_t> argument;
    /// The pointer comes back through the argument, which is written with `out`, `ref` or `&`.
    bool isOut = false;
  };

  /// A type that the body takes the pointer to point to.
  struct Pointee {
    Span type;
    /// `Marshal` copies the value, where a cast would use it in place.
    bool isMarshaled = false;
  };

  std::vector<Call> calls;
  std::vector<Pointee> pointees;
};

/// Gives the values of a member's body that have both a call and a pointee. Throws ReadFailure.
std::vector<PointerTrace> tracePointers(const SourceText& source, const Member& member);

}  // namespace clrlayout::csharp
