#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "layout/csharp/lexing/lexer.h"
#include "layout/optimize/guards/known_words.h"

namespace clrlayout::optimize {

/// Something in the source that suggests a hazard.
struct Sign {
  Hazard hazard = Hazard::RawBytes;
  /// The word as it is written, or a phrase such as "a pointer".
  std::string_view what;
  std::uint32_t offset = 0;
};

/// Finds the first sign of each hazard in one declaration. Its first `headLength` tokens come before its body or
/// initializer.
std::vector<Sign> findSigns(std::span<const csharp::Token> tokens, std::size_t headLength);

/// A pointer need not show, as in `new Span<S>(library.Address, count)`. So `unsafe` in a member is a sign too, and in
/// an unsafe type so is the making of a span.
std::optional<Sign> findUnseenPointer(std::span<const csharp::Token> tokens, bool isInUnsafeType);

}  // namespace clrlayout::optimize
