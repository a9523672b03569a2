#pragma once

#include <string>

#include "layout/native/calls/call_verdict.h"

/// All the words about calls, but for the fixes that depend on every target.
namespace clrlayout::native {

/// Words a flaw of the function as a whole.
CallDifference wordFlaw(Flaw flaw, const CallSides& call, CallRemedy remedy);

/// Words the flaw of one value, which must have one.
CallDifference wordFlaw(const SlotVerdict& slot, const CallSides& call, CallRemedy remedy);

/// Gives a difference of a callback as one of the function that passes it.
CallDifference wordCallbackFlaw(CallDifference inner, const SlotVerdict& slot, const CallSides& call);

Assumption wordLeniency(const SlotVerdict& slot, const CallSides& call);

/// These three say why a call is skipped. The first gives nothing if the value was judged.
std::string whyNotJudged(const SlotVerdict& slot, const CallSides& call);
std::string whyNotJudged(const CallVerdict& verdict, const CallSides& call);
std::string whyCallbackNotJudged(const SlotVerdict& slot, const CallSides& call, std::string_view reason);

/// Gives "parameter size" or "the result".
std::string subjectOf(const SlotVerdict& slot, const CallSides& call);

/// Finds the field that only one side has, if that is why a struct whose bytes match travels elsewhere.
const Assumption* causeOfPlace(const SlotVerdict& slot);

/// Spells a parameter's type with its keyword, as in "out int".
std::string spellParameterType(const TypeRef& type, RefKind refKind);

/// Gives "(int32_t reel, size_t *length)".
std::string spellParameters(const CFunction& function);

}  // namespace clrlayout::native
