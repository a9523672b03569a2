#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include "layout/native/clang/records.h"
#include "layout/platform/platform.h"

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

/// Tells whether a fixed buffer can hold a C# type.
bool fitsFixedBuffer(std::string_view type);

/// Chooses the C# type for each element of a C type that is a number or a pointer, from its sizes on all targets.
class NumberTypes {
 public:
  /// `natives` is not empty, and outlives this object.
  NumberTypes(std::span<const CTypeOnTarget> natives, CSharpLevel level)
      : natives_(natives), level_(level), first_(*natives.front().type) {}

  /// These give nothing if C# has no such type.
  std::string_view numberType() const;
  std::string_view fixedIntegerType() const;

  std::string_view wordType(bool hasSign) const;
  bool hasFixedSize() const;

  bool all(const auto& holds) const {
    return std::ranges::all_of(natives_, [&](const CTypeOnTarget& each) { return holds(*each.type); });
  }

 private:
  bool hasSizes(Bytes (*sizeOn)(Target)) const;
  bool isSigned() const;
  std::string_view floatType() const;

  std::span<const CTypeOnTarget> natives_;
  CSharpLevel level_;
  const CType& first_;
};

}  // namespace clrlayout::native
