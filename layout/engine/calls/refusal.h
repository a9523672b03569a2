#pragma once

#include <optional>

#include "layout/engine/calls/passing.h"

namespace clrlayout::engine {

/// Says why a call throws, or hands over bytes whose order only the runtime knows.
struct Refusal {
  /// The type to blame: the struct or class that would cross, or else the parameter's own type without its `ref`.
  const TypeRef* type = nullptr;
  /// If the path is not empty, it starts at a field of that type.
  Cause cause;
};

/// Judges one parameter or result on the engine's platform. There is no refusal where the call works, nor where the
/// inputs do not tell. The signature of a callback is not looked into: its parameters are judged one by one.
std::optional<Refusal> refusalOf(const NativeParameter& parameter, CallPosition position, Engine& engine);

/// Tells whether CoreCLR's marshaler for Unix would refuse it, given the layouts of the engine's platform.
bool isRefusedByCoreClr(const NativeParameter& parameter, CallPosition position, Engine& engine);

/// Judges the fields of a type that the marshaler converts, however it is passed. Unlike `Marshal.SizeOf`, a call
/// fails for a bad field at any depth, so this applies to each nested type as well.
std::optional<Refusal> refusalOfFields(const TypeLayout& type);

}  // namespace clrlayout::engine
