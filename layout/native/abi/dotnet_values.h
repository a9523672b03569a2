#pragma once

#include <map>
#include <utility>

#include "layout/model/layouts/type_layout.h"
#include "layout/model/signature.h"
#include "layout/native/abi/call_plan.h"

namespace clrlayout::native::abi {

/// Reduces C# structs to values, as the runtime sees them. It remembers each layout, so keep it while the engine lives.
class DotNetValues {
 public:
  /// `type` is a struct that is passed by value. `view` is that of its `engine::Crossing`.
  Value valueOf(const TypeLayout& type, LayoutView view);

  /// Makes the value of a number, a pointer, or anything that the marshaler turns into one.
  static Value scalar(Leaf::Kind kind, Bytes size);

 private:
  const Value& reduce(const TypeLayout& root, LayoutView view);
  Value reduceFields(const TypeLayout& type, LayoutView view) const;

  std::map<std::pair<const TypeLayout*, LayoutView>, Value> structs_;
};

/// Tells whether the runtime may depart from `plan`, which is the ABI's plan for its side of the call.
Doubt doubtOfRuntime(const Call& call, const CallPlan& plan, Platform platform, bool isCallback);

/// Gives a call without values, which has the convention that the runtime uses for `signature`.
Call emptyCallOf(const Signature& signature, Platform platform);

}  // namespace clrlayout::native::abi
