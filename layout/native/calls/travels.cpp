#include "layout/native/calls/travels.h"

#include <algorithm>

namespace clrlayout::native {
namespace {

abi::Travel travelIn(const abi::Call& call, const abi::CallPlan& plan, Slot slot) {
  if (slot == kResultSlot) return {call.result, plan.result};
  return {call.parameters.at(slot), plan.parameters.at(slot)};
}

/// C passes no variadic integer that is narrower than an `int`, and no `float`.
abi::Value promoted(const abi::Value& value) {
  if (value.isAggregate || value.leaves.size() != 1) return value;
  const abi::Leaf::Kind kind = value.leaves.front().kind;
  return abi::Value::scalar(kind, std::max<Bytes>(value.size, kind == abi::Leaf::Kind::Float ? 8 : 4));
}

abi::Value variantOfSize(Bytes size) {
  abi::Value variant{.size = size, .alignment = 8, .isAggregate = true};
  for (Bytes at = 0; at < size; at += 8) variant.leaves.push_back({at, 8});
  return variant;
}

}  // namespace

abi::Travel Travels::ourTravel(Slot slot) const {
  return travelIn(ours, ourPlan, slot);
}

abi::Travel Travels::theirTravel(Slot slot) const {
  return travelIn(theirs, theirPlan, slot);
}

/// IL2CPP's calls are those of C++, which extends an integer only where the ABI asks for that.
abi::Value TravelPlanner::scalar(abi::Leaf::Kind kind, Bytes size) const {
  return familyOf(platform_) == RuntimeFamily::Il2Cpp ? abi::Value::scalar(kind, size)
                                                      : abi::DotNetValues::scalar(kind, size);
}

abi::CallPlan TravelPlanner::planOurs(const abi::Call& call, engine::Caller caller) const {
  abi::CallPlan plan = abi::planCall(call);
  if (plan.doubt == abi::Doubt::None)
    plan.doubt = abi::doubtOfRuntime(call, plan, platform_, caller == engine::Caller::Native);
  return plan;
}

abi::Value TravelPlanner::valueOf(const engine::PassedValue& value, const abi::Value& ifUnknown) {
  using Kind = engine::PassedValue::Kind;
  using Leaf = abi::Leaf::Kind;
  if (value.obstacle) return ifUnknown;
  if (value.indirections > 0) return scalar(Leaf::Integer, infoOf(platform_.target).pointerSize);
  switch (value.kind) {
    case Kind::Void: return {};
    case Kind::Struct: return dotNetValues_.valueOf(*value.type, value.view);
    case Kind::Variant: return variantOfSize(value.size);
    default: return scalar(value.kind == Kind::Float ? Leaf::Float : Leaf::Integer, value.size);
  }
}

Travels TravelPlanner::plan(const Signature& signature, const engine::PassedCall& ours, const CFunction& theirs,
                            engine::Caller caller) {
  Travels travels{abi::emptyCallOf(signature, platform_), cValues_.callOf(theirs)};
  std::vector<abi::Value>& expected = travels.theirs.parameters;
  // A value that is not known is taken to be right, so that the others can still be judged.
  const abi::Value word = abi::Value::scalar(abi::Leaf::Kind::Integer, infoOf(platform_.target).pointerSize);
  travels.ours.result = valueOf(ours.result.value, travels.theirs.result);
  for (const engine::PassedParameter& parameter : ours.parameters) {
    const std::size_t index = travels.ours.parameters.size();
    const bool isDeclared = index < expected.size();
    travels.ours.parameters.push_back(valueOf(parameter.value, isDeclared ? expected[index] : word));
    if (!isDeclared && theirs.isVariadic) expected.push_back(promoted(travels.ours.parameters.back()));
  }
  if (signature.isVarArg) travels.ours.fixedCount = ours.parameters.size();
  travels.ourPlan = planOurs(travels.ours, caller);
  travels.theirPlan = abi::planCall(travels.theirs);
  if (travels.ours.convention == travels.theirs.convention || travels.theirPlan.doubt == abi::Doubt::Convention) {
    return travels;
  }
  const abi::Convention stated = std::exchange(travels.ours.convention, travels.theirs.convention);
  const abi::CallPlan asStated = std::exchange(travels.ourPlan, planOurs(travels.ours, caller));
  if (asStated.doubt != abi::Doubt::None) {
    travels.ourPlan.doubt = asStated.doubt;
  } else if (asStated.calleePops != travels.ourPlan.calleePops || asStated.parameters != travels.ourPlan.parameters) {
    travels.wrongConvention = stated;
  }
  return travels;
}

}  // namespace clrlayout::native
