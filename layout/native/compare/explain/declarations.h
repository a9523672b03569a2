#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>

#include "layout/native/compare/explain/remedy.h"

namespace clrlayout::native {

/// What the C# of a binding may use.
struct CSharpLevel {
  /// The oldest .NET that it is built for. This is 0 if it is also built for .NET Framework, .NET Standard or Mono.
  int dotNet = 0;
  bool hasNint = true;

  bool hasCLong() const { return dotNet >= 6; }
  void lowerTo(CSharpLevel other) { *this = {std::min(dotNet, other.dotNet), hasNint && other.hasNint}; }
};

CSharpLevel csharpLevelOf(Runtime runtime);

struct CTypeOnTarget {
  const CType* type = nullptr;
  Target target = Target::LinuxX64;
};

Bytes sizeOfCLong(Target target);
Bytes sizeOfPointer(Target target);

/// Chooses the declaration for a remedy that retypes or adds a field. `natives` has the type of its C field on each
/// target, and `structName` is the C# type for that if it is a struct. Gives nothing if no declaration suits them all.
std::optional<Declaration> declarationFor(const Remedy& remedy, std::span<const CTypeOnTarget> natives,
                                          CSharpLevel level, std::string_view structName);

}  // namespace clrlayout::native
