#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "layout/csharp/lexing/lexer.h"
#include "layout/model/type_ref.h"

/// The values of constant expressions, and C#'s arithmetic on them.
namespace clrlayout::csharp {

struct Constant {
  /// For an enum, this is the underlying type. Double also stands for decimal, and Object for null.
  Primitive type = Primitive::Int;
  bool isEnum = false;
  /// The value of an integer, char or bool, extended to 64 bits by its own sign. A ulong keeps its bits.
  std::int64_t bits = 0;
  double real = 0;
  std::string text;
};

/// Says why an operation has no constant result. Whoever catches it adds the place.
struct ConstantError {
  std::string_view reason;

  ReadFailure at(SourceLocation location) const {
    return {std::string("a constant cannot be evaluated: ").append(reason), location};
  }
};

enum class Overflow : bool { Fails, Wraps };

bool isIntegerType(Primitive type);
bool isSignedType(Primitive type);
/// Gives what `sizeof` gives, or 0 for a type whose size is not a constant.
int constantSizeOf(Primitive type);

/// All of these throw ConstantError.
Constant literalValue(const Token& token);
Constant convertConstant(Constant value, Primitive type, Overflow overflow);
Constant applyUnary(char operation, Constant value, Overflow overflow);
Constant applyBinary(std::string_view operation, Constant left, Constant right, Overflow overflow);

}  // namespace clrlayout::csharp
