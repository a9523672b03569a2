#pragma once

#include <map>
#include <span>
#include <string>

#include "layout/model/source.h"

namespace clrlayout::csharp {

/// Code that may depend on where a type's fields are.
struct RawUse {
  /// "MemoryMarshal", "sizeof", "a pointer", "[StructLayout]"
  std::string what;
  SourceLocation location;
};

/// The first such use of each name, in any branch of `#if`. Bodies are not bound, so this goes by names and errs
/// towards finding a use: all that a statement names counts, and so do the declared types of its variables.
std::map<std::string, RawUse, std::less<>> findRawUses(std::span<const SourceFile* const> files);

}  // namespace clrlayout::csharp
