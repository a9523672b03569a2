#pragma once

#include <optional>

#include "layout/engine/calls/passed_value.h"
#include "layout/native/abi/arrival.h"
#include "layout/native/abi/c_values.h"
#include "layout/native/abi/dotnet_values.h"
#include "layout/native/calls/fixes/call_remedy.h"

namespace clrlayout::native {

/// Where the values of one call travel, as each side sees it.
struct Travels {
  /// Our side has been given C's convention, so that a wrong one does not hide what else is wrong.
  abi::Call ours;
  abi::Call theirs;
  abi::CallPlan ourPlan;
  abi::CallPlan theirPlan;
  /// The convention that C# states, where that moves a value or changes who removes the arguments.
  std::optional<abi::Convention> wrongConvention;

  abi::Doubt doubt() const { return ourPlan.doubt != abi::Doubt::None ? ourPlan.doubt : theirPlan.doubt; }
  abi::Travel ourTravel(Slot slot) const;
  abi::Travel theirTravel(Slot slot) const;
};

/// Applies the ABI of one platform to both sides of its calls.
class TravelPlanner {
 public:
  explicit TravelPlanner(Platform platform) : platform_(platform), cValues_(platform.target) {}

  Travels plan(const Signature& signature, const engine::PassedCall& ours, const CFunction& theirs,
               engine::Caller caller);

 private:
  abi::Value scalar(abi::Leaf::Kind kind, Bytes size) const;
  abi::CallPlan planOurs(const abi::Call& call, engine::Caller caller) const;
  abi::Value valueOf(const engine::PassedValue& value, const abi::Value& ifUnknown);

  Platform platform_;
  abi::CValues cValues_;
  abi::DotNetValues dotNetValues_;
};

}  // namespace clrlayout::native
