#include "layout/native/abi/call_plan.h"

#include <algorithm>

#include "layout/native/abi/planners.h"

namespace clrlayout::native::abi {
namespace {

Doubt firstDoubtIn(const Call& call) {
  if (call.convention == Convention::Other) return Doubt::Convention;
  for (const Value& parameter : call.parameters) {
    if (parameter.doubt != Doubt::None) return parameter.doubt;
  }
  return call.result.doubt;
}

CallPlan planForTarget(const Call& call) {
  const TargetInfo& target = infoOf(call.target);
  switch (target.architecture) {
    case Architecture::X86: return planWindowsX86(call);
    case Architecture::X64: return isSystemV(call.target) ? planSystemV(call) : planWindowsX64(call);
    case Architecture::Wasm: return planWasm(call);
    case Architecture::Arm: return planArm(call);
    case Architecture::Arm64: break;
  }
  return planArm64(call);
}

}  // namespace

bool isSystemV(Target target) {
  return infoOf(target).architecture == Architecture::X64 && infoOf(target).os != OperatingSystem::Windows;
}

bool isAppleArm64(Target target) {
  return infoOf(target).architecture == Architecture::Arm64 && infoOf(target).isApple();
}

Placement inRegisters(Bytes size, Bank bank, Bytes position, Bytes each, Bytes stride) {
  Placement placement;
  for (Bytes offset = 0; offset < size; offset += each, position += stride)
    placement.pieces.push_back({offset, std::min(each, size - offset), bank, position});
  return placement;
}

Placement onStack(Bytes size, Bytes alignment, CallPlan& plan) {
  const Bytes position = roundUp(plan.stackSize, alignment);
  plan.stackSize = position + size;
  return {.pieces = {{0, size, Bank::Stack, position}}};
}

Placement indirectly(Placement address) {
  address.isIndirect = true;
  return address;
}

bool isNarrow(const Value& value) {
  return !value.isAggregate && value.size < 4 && value.hasLeaf(Leaf::Kind::Integer);
}

bool isReturnedAsCppObject(const Call& call) {
  const Value& result = call.result;
  return result.isAggregate && (call.isMemberFunction || result.isNonPod || result.isNonTrivial);
}

CallPlan planCall(const Call& call) {
  CallPlan plan = planForTarget(call);
  plan.stackSize = roundUp(plan.stackSize, infoOf(call.target).pointerSize);
  if (const Doubt doubt = firstDoubtIn(call); doubt != Doubt::None) plan.doubt = doubt;
  const auto extend = [&](const Value& value, Placement& placement) {
    if (!isNarrow(value)) return;
    // Apple packs the stack, so there is no room to extend into.
    const bool isPacked = isAppleArm64(call.target) && placement.pieces.front().bank == Bank::Stack;
    if (value.isAlwaysExtended && !isPacked) placement.isExtended = true;
  };
  extend(call.result, plan.result);
  for (std::size_t i = 0; i < call.parameters.size(); ++i) extend(call.parameters[i], plan.parameters[i]);
  return plan;
}

}  // namespace clrlayout::native::abi
