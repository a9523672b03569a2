// Windows on x64 gives each parameter one slot of 8 bytes. The first four slots are registers: `xmm` ones for
// floating-point numbers, and integer ones for all else, even for a struct around a `double`. A value that is not of 1,
// 2, 4 or 8 bytes is copied, and its slot holds the address:
//
//     void f(int a, double b, struct { char c[3]; } c)    rcx, xmm1, and an address in r8

#include "layout/native/abi/planners.h"

namespace clrlayout::native::abi {
namespace {

constexpr Bytes kSlotSize = 8;
constexpr Bytes kRegisterSlots = 4;

Piece inSlot(Bytes slot, Bytes size) {
  return {0, size, slot < kRegisterSlots ? Bank::IntegerArguments : Bank::Stack, slot * kSlotSize};
}

Placement placeInSlot(const Value& value, Bytes slot, const Call& call, bool isVariadic) {
  if (!isRegisterSize(value.size) || value.isNonTrivial) return indirectly({.pieces = {inSlot(slot, kSlotSize)}});
  const Piece asInteger = inSlot(slot, value.size);
  if (value.isAggregate || value.hasLeaf(Leaf::Kind::Integer) || slot >= kRegisterSlots) return {.pieces = {asInteger}};
  const Piece asFloat{0, value.size, Bank::Floats, slot * kFloatRegisterSize};
  // A variadic callee cannot know the types, so it saves only the integer registers.
  if (isVariadic) return {.pieces = {asInteger}, .duplicate = asFloat};
  return {.pieces = {asFloat}, .duplicate = call.fixedCount ? std::optional(asInteger) : std::nullopt};
}

}  // namespace

CallPlan planWindowsX64(const Call& call) {
  CallPlan plan;
  const Value& result = call.result;
  std::optional<Bytes> resultSlot;
  if (result.isAggregate && (!isRegisterSize(result.size) || isReturnedAsCppObject(call))) {
    resultSlot = call.isMemberFunction ? 1 : 0;
    plan.result = indirectly({.pieces = {inSlot(*resultSlot, kSlotSize)}});
  } else if (!result.isVoid()) {
    const bool isInteger = result.isAggregate || result.hasLeaf(Leaf::Kind::Integer);
    plan.result.pieces = {{0, result.size, isInteger ? Bank::IntegerResults : Bank::Floats, 0}};
  }
  Bytes slot = 0;
  for (const Value& value : call.parameters) {
    if (slot == resultSlot) ++slot;
    const bool isVariadic = call.fixedCount && plan.parameters.size() >= *call.fixedCount;
    plan.parameters.push_back(placeInSlot(value, slot++, call, isVariadic));
  }
  // The caller always leaves room for the callee to save the four registers.
  plan.stackSize = kSlotSize * (slot < kRegisterSlots ? kRegisterSlots : slot);
  return plan;
}

}  // namespace clrlayout::native::abi
