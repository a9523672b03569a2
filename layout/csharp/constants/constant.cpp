// C#'s arithmetic on constants. Integers are computed twice: in 64 bits that wrap, which gives the exact low bits, and
// in a double, which gives the rough size. An overflow shows as a gap between the two. `int.MaxValue + 1` wraps to
// -2147483648 while the double says +2147483648, so it is an error unless it stands in `unchecked`.

#include "layout/csharp/constants/constant.h"

#include <cmath>
#include <limits>

#include "layout/model/type_table.h"
#include "layout/support/invariant.h"

namespace clrlayout::csharp {
namespace {

constexpr ConstantError kOverflowError{"the value overflows its type"};
constexpr ConstantError kOperandError{"the operator does not apply to such values"};

bool isRealType(Primitive type) {
  return type == Primitive::Float || type == Primitive::Double;
}

double asReal(const Constant& value) {
  if (isRealType(value.type)) return value.real;
  if (isSignedType(value.type)) return static_cast<double>(value.bits);
  return static_cast<double>(static_cast<std::uint64_t>(value.bits));
}

Constant makeReal(double value, Primitive type) {
  const bool isRounded = type == Primitive::Float && std::abs(value) <= std::numeric_limits<float>::max();
  return {.type = type, .real = isRounded ? static_cast<float>(value) : value};
}

Constant makeBool(bool value) {
  return {.type = Primitive::Bool, .bits = value ? 1 : 0};
}

/// Cuts `bits` to the width of `type`. `exact` is near the true result, so it tells whether that changed the value.
Constant makeInteger(std::uint64_t bits, double exact, Primitive type, Overflow overflow) {
  invariant(isIntegerType(type), "only an integer type has a width to cut to");
  const int width = constantSizeOf(type) * 8;
  const std::uint64_t shifted = bits << (64 - width);
  Constant result{.type = type};
  result.bits = isSignedType(type) ? static_cast<std::int64_t>(shifted) >> (64 - width)
                                   : static_cast<std::int64_t>(shifted >> (64 - width));
  if (overflow == Overflow::Fails && std::abs(exact - asReal(result)) > std::ldexp(1.0, width - 1))
    throw ConstantError(kOverflowError);
  return result;
}

/// Gives the type in which a binary operator works. A constant that is not negative converts to an unsigned type.
Primitive promotedType(const Constant& left, const Constant& right) {
  using enum Primitive;
  for (const Constant* value : {&left, &right}) {
    if (!isIntegerType(value->type) && !isRealType(value->type)) throw ConstantError(kOperandError);
  }
  for (const Primitive type : {Double, Float, ULong, Long}) {
    if (left.type == type || right.type == type) return type;
  }
  if (left.type != UInt && right.type != UInt) return Int;
  return left.bits < 0 || right.bits < 0 ? Long : UInt;
}

template <typename Number>
std::optional<bool> compareNumbers(std::string_view operation, const Number& a, const Number& b) {
  if (operation == "==") return a == b;
  if (operation == "!=") return a != b;
  if (operation == "<") return a < b;
  if (operation == "<=") return a <= b;
  if (operation == ">") return a > b;
  return operation == ">=" ? std::optional(a >= b) : std::nullopt;
}

double realArithmetic(char operation, double a, double b) {
  switch (operation) {
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    case '/':
    case '%':
      if (b == 0) throw ConstantError{"it divides by zero"};
      return operation == '/' ? a / b : std::fmod(a, b);
    default: throw ConstantError(kOperandError);
  }
}

Constant integerArithmetic(char operation, const Constant& left, const Constant& right, Overflow overflow) {
  const auto a = static_cast<std::uint64_t>(left.bits);
  const auto b = static_cast<std::uint64_t>(right.bits);
  switch (operation) {
    case '&': return makeInteger(a & b, 0, left.type, Overflow::Wraps);
    case '|': return makeInteger(a | b, 0, left.type, Overflow::Wraps);
    case '^': return makeInteger(a ^ b, 0, left.type, Overflow::Wraps);
    default: break;
  }
  const double exact = realArithmetic(operation, asReal(left), asReal(right));
  if (operation == '+') return makeInteger(a + b, exact, left.type, overflow);
  if (operation == '-') return makeInteger(a - b, exact, left.type, overflow);
  if (operation == '*') return makeInteger(a * b, exact, left.type, overflow);
  std::uint64_t result = operation == '/' ? a / b : a % b;
  if (isSignedType(left.type) && right.bits == -1) {
    result = operation == '/' ? 0 - a : 0;
  } else if (isSignedType(left.type)) {
    result = static_cast<std::uint64_t>(operation == '/' ? left.bits / right.bits : left.bits % right.bits);
  }
  return makeInteger(result, exact, left.type, operation == '/' ? overflow : Overflow::Wraps);
}

Constant shiftConstant(std::string_view operation, const Constant& value, const Constant& count) {
  const Primitive type = promotedType(value, value);
  if (!isIntegerType(type) || !isIntegerType(count.type)) throw ConstantError(kOperandError);
  const int width = constantSizeOf(type) * 8;
  const std::int64_t by = count.bits & (width - 1);
  auto bits = static_cast<std::uint64_t>(value.bits);
  if (operation == "<<") {
    bits <<= by;
  } else if (operation == ">>" && isSignedType(type)) {
    bits = static_cast<std::uint64_t>(value.bits >> by);
  } else {
    bits = (bits & (UINT64_MAX >> (64 - width))) >> by;
  }
  return makeInteger(bits, 0, type, Overflow::Wraps);
}

Constant logicalOperation(std::string_view operation, bool a, bool b) {
  if (operation.starts_with('&')) return makeBool(a && b);
  if (operation.starts_with('|')) return makeBool(a || b);
  if (operation != "==" && operation != "!=" && operation != "^") throw ConstantError(kOperandError);
  return makeBool((a == b) == (operation == "=="));
}

}  // namespace

bool isIntegerType(Primitive type) {
  return isAnyOf(type, {PrimitiveGroup::Char, PrimitiveGroup::Integer});
}

bool isSignedType(Primitive type) {
  using enum Primitive;
  return type == SByte || type == Short || type == Int || type == Long;
}

int constantSizeOf(Primitive type) {
  return static_cast<int>(fixedBufferElementSize({.primitive = type}));
}

Constant convertConstant(Constant value, Primitive type, Overflow overflow) {
  // A native integer's constants are the same on every target.
  if (type == Primitive::NInt) type = Primitive::Long;
  if (type == Primitive::NUInt) type = Primitive::ULong;
  value.isEnum = false;
  if (value.type == type || (value.type == Primitive::Object && type == Primitive::String)) return value;
  const bool isFromReal = isRealType(value.type);
  if ((!isFromReal && !isIntegerType(value.type)) || (!isRealType(type) && !isIntegerType(type))) {
    throw ConstantError{"the value is of the wrong type"};
  }
  const double exact = asReal(value);
  if (isRealType(type)) return makeReal(exact, type);
  if (isFromReal) {
    if (std::isnan(exact) || std::abs(exact) >= std::ldexp(1.0, 63)) throw ConstantError(kOverflowError);
    return makeInteger(static_cast<std::uint64_t>(static_cast<std::int64_t>(exact)), exact, type, Overflow::Fails);
  }
  return makeInteger(static_cast<std::uint64_t>(value.bits), exact, type, overflow);
}

Constant applyUnary(char operation, Constant value, Overflow overflow) {
  if (operation == '!') return makeBool(convertConstant(std::move(value), Primitive::Bool, overflow).bits == 0);
  if (operation == '~') {
    if (!isIntegerType(value.type)) throw ConstantError(kOperandError);
    const Primitive type = value.isEnum ? value.type : promotedType(value, value);
    Constant result = makeInteger(~static_cast<std::uint64_t>(value.bits), 0, type, Overflow::Wraps);
    result.isEnum = value.isEnum;
    return result;
  }
  if (operation == '-' && value.type == Primitive::ULong && value.bits == INT64_MIN) {
    return {.type = Primitive::Long, .bits = INT64_MIN};
  }
  const Constant zero{.type = operation == '-' && value.type == Primitive::UInt ? Primitive::Long : Primitive::Int};
  return applyBinary({&operation, 1}, zero, std::move(value), overflow);
}

Constant applyBinary(std::string_view operation, Constant left, Constant right, Overflow overflow) {
  using enum Primitive;
  constexpr std::size_t kLongestString = 1 << 16;
  if (operation.starts_with("<<") || operation.starts_with(">>")) return shiftConstant(operation, left, right);
  if (left.type == Bool && right.type == Bool) return logicalOperation(operation, left.bits != 0, right.bits != 0);
  const bool hasNull = left.type == Object || right.type == Object;
  const auto isTextOrNull = [](const Constant& value) { return value.type == String || value.type == Object; };
  if (hasNull && isTextOrNull(left) && isTextOrNull(right) && (operation == "==" || operation == "!=")) {
    return makeBool((left.type == right.type) == (operation == "=="));
  }
  if (left.type == String && right.type == String) {
    if (const auto result = compareNumbers(operation, left.text, right.text)) return makeBool(*result);
    if (operation != "+") throw ConstantError(kOperandError);
    if (left.text.size() + right.text.size() > kLongestString) throw ConstantError{"the string is too long"};
    return {.type = String, .text = left.text + right.text};
  }

  const Primitive type = promotedType(left, right);
  const bool isEnum = left.isEnum || right.isEnum;
  const Primitive resultType = isEnum && left.isEnum == right.isEnum && left.type == right.type ? left.type : type;
  left = convertConstant(std::move(left), type, overflow);
  right = convertConstant(std::move(right), type, overflow);
  std::optional<bool> comparison = compareNumbers(operation, left.bits, right.bits);
  if (isRealType(type)) comparison = compareNumbers(operation, left.real, right.real);
  if (type == ULong) {
    comparison =
        compareNumbers(operation, static_cast<std::uint64_t>(left.bits), static_cast<std::uint64_t>(right.bits));
  }
  if (comparison) return makeBool(*comparison);
  if (operation.size() > 1) throw ConstantError(kOperandError);
  if (isRealType(type)) return makeReal(realArithmetic(operation.front(), left.real, right.real), type);
  Constant result = convertConstant(integerArithmetic(operation.front(), left, right, overflow), resultType, overflow);
  result.isEnum = isEnum;
  return result;
}

}  // namespace clrlayout::csharp
