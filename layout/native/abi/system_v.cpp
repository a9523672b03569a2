// System V on x64, which Linux, Android and macOS use (psABI 3.2.3). A value of up to 16 bytes is cut into halves of 8.
// A half with any integer in it takes an integer register, and one with only floating-point numbers takes an `xmm`
// register:
//
//     struct { float gain; double level; }             xmm0 and xmm1
//     struct { float gain; int pad; double level; }    rdi and xmm0
//
// A value goes on the stack as a whole if it is larger, if it is packed, or if the registers that it needs are gone.

#include <algorithm>
#include <array>

#include "layout/native/abi/planners.h"

namespace clrlayout::native::abi {
namespace {

constexpr Bytes kEightbyte = 8;

/// Where the leaves of a half differ, the later class wins. VectorTail is the upper half of the register before it.
enum class Class : std::uint8_t { Padding, VectorTail, Float, Integer };
using Classes = std::array<Class, 2>;

/// Gives nothing for a value that travels in memory.
std::optional<Classes> classesOf(const Value& value) {
  if (value.size > 2 * kEightbyte || value.isKeptInMemory || value.isNonTrivial || value.hasUnalignedLeaf() ||
      value.hasLeaf(Leaf::Kind::X87)) {
    return std::nullopt;
  }
  Classes classes{Class::Padding, Class::Padding};
  for (const Leaf& leaf : value.leaves) {
    Class& half = leaf.offset < kEightbyte ? classes[0] : classes[1];
    half = std::max(half, leaf.kind == Leaf::Kind::Integer ? Class::Integer : Class::Float);
    if (leaf.size > kEightbyte) classes[1] = std::max(classes[1], Class::VectorTail);
  }
  if (classes[1] == Class::VectorTail && classes[0] != Class::Float) classes[1] = Class::Float;
  return classes;
}

struct UsedRegisters {
  Bytes integers = 0;
  Bytes floats = 0;

  Placement take(const Classes& classes, Bytes size, Bank integerBank) {
    Placement placement;
    Bytes offset = 0;
    for (const Class half : classes) {
      const Bytes length = std::min(kEightbyte, size - offset);
      if (half == Class::Integer) placement.pieces.push_back({offset, length, integerBank, kEightbyte * integers++});
      if (half == Class::Float)
        placement.pieces.push_back({offset, length, Bank::Floats, kFloatRegisterSize * floats++});
      if (half == Class::VectorTail) placement.pieces.back().size += length;
      offset += kEightbyte;
    }
    return placement;
  }
};

Placement placeSystemVResult(const Value& result, UsedRegisters& used) {
  if (result.size == 2 * kEightbyte && result.leaves.size() == 1 && result.hasLeaf(Leaf::Kind::X87) &&
      !result.isNonTrivial) {
    return {.pieces = {{0, result.size, Bank::X87, 0}}};
  }
  if (const auto classes = classesOf(result)) return UsedRegisters().take(*classes, result.size, Bank::IntegerResults);
  return indirectly(used.take({Class::Integer, Class::Padding}, kEightbyte, Bank::IntegerArguments));
}

Placement placeSystemVParameter(const Value& value, UsedRegisters& used, CallPlan& plan) {
  constexpr Bytes kIntegerRegisters = 6;
  constexpr Bytes kFloatRegisters = 8;
  if (value.isNonTrivial)
    return indirectly(placeSystemVParameter(Value::scalar(Leaf::Kind::Integer, kEightbyte), used, plan));
  const std::optional<Classes> classes = classesOf(value);
  if (classes && used.integers + std::ranges::count(*classes, Class::Integer) <= kIntegerRegisters &&
      used.floats + std::ranges::count(*classes, Class::Float) <= kFloatRegisters) {
    return used.take(*classes, value.size, Bank::IntegerArguments);
  }
  return onStack(value.size, std::max(kEightbyte, value.alignment), plan);
}

}  // namespace

CallPlan planSystemV(const Call& call) {
  CallPlan plan;
  UsedRegisters used;
  plan.result = placeSystemVResult(call.result, used);
  plan.result.isExtended = isNarrow(call.result) && call.target == Target::OsxX64;
  for (const Value& value : call.parameters) {
    const bool isVariadic = call.fixedCount && plan.parameters.size() >= *call.fixedCount;
    const Bytes floatsBefore = used.floats;
    // The psABI does not ask for the extension, but GCC and Clang make it, and Clang's callees count on it.
    plan.parameters.emplace_back(placeSystemVParameter(value, used, plan)).isExtended = isNarrow(value);
    if (isVariadic && used.floats > floatsBefore) plan.needsFloatCount = true;
  }
  return plan;
}

}  // namespace clrlayout::native::abi
