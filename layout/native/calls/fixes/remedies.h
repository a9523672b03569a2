#pragma once

#include "layout/native/calls/call_verdict.h"

/// What one target can say towards the fix of each flaw.
namespace clrlayout::native {

/// These are for a flaw of the function as a whole, and for that of one value.
CallRemedy remedyFor(Flaw flaw, const CallSides& call, SignatureOwner owner, Engine& engine);
CallRemedy remedyFor(const SlotVerdict& slot, const CallSides& call, SignatureOwner owner, Engine& engine);

/// Gives the step from a function into the callback in one of its slots.
CallRemedy::Step stepInto(const SlotVerdict& slot, const CallSides& call);

}  // namespace clrlayout::native
