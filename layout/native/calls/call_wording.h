#pragma once

#include <string>

#include "layout/native/calls/call_verdict.h"

/// All the words about calls, but for the fixes that depend on every target.
namespace clrlayout::native {

/// What holds a signature. It decides how a calling convention is written.
enum class SignatureOwner : std::uint8_t { Import, ComMethod, Delegate, FunctionPointer };

/// Words a flaw of the function as a whole.
CallDifference wordFlaw(Flaw flaw, const CallSides& call, SignatureOwner owner);

/// Words the flaw of one value, which must have one.
CallDifference wordFlaw(const SlotVerdict& slot, const CallSides& call, SignatureOwner owner);

/// Gives a difference of a callback as one of the function that passes it.
CallDifference wordCallbackFlaw(CallDifference inner, const SlotVerdict& slot, const CallSides& call);

Assumption wordLeniency(const SlotVerdict& slot, const CallSides& call);

/// These three say why a call is skipped. The first gives nothing if the value was judged.
std::string whyNotJudged(const SlotVerdict& slot, const CallSides& call);
std::string whyNotJudged(const CallVerdict& verdict, const CallSides& call);
std::string whyCallbackNotJudged(const SlotVerdict& slot, const CallSides& call, std::string_view reason);

std::string_view spellRefKind(RefKind refKind);

/// Spells a parameter's type with its keyword, as in "out int".
std::string spellParameterType(const TypeRef& type, RefKind refKind);

/// Gives "(int32_t reel, size_t *length)".
std::string spellParameters(const CFunction& function);

}  // namespace clrlayout::native
