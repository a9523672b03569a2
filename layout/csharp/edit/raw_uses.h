#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>

#include "layout/support/source.h"

namespace clrlayout::csharp {

/// Code that may depend on where a type's fields are.
struct RawUse {
  enum class Kind : std::uint8_t { Bytes, Native, Attribute };

  /// "MemoryMarshal", "sizeof", "a pointer", "[StructLayout]"
  std::string what;
  SourceLocation location;
  Kind kind = Kind::Bytes;
};

/// The first such use of each name, in any branch of `#if`. Bodies are not bound, so this goes by names and errs
/// towards finding a use: all that a statement names counts, and so do the declared types of its variables.
std::map<std::string, RawUse, std::less<>> findRawUses(std::span<const SourceFile* const> files);

}  // namespace clrlayout::csharp
