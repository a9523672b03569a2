// A signature and a C function are compared in stages, with plain data between them.
//
//     stage                       gives
//     engine/calls/passed_value   the function that the marshaler really calls
//     travels                     where each value travels, by one ABI for both sides
//     call_verdict, value_rules   a flaw, a leniency or nothing for each value
//     call_wording                the messages
//     fixes/call_fixes            the fixes, once all targets have been compared
//
// For `void count(out int n)` against `void count(size_t *n)` on linux-x64, the first stage gives one pointer to 4
// bytes, and the second finds both pointers in rdi. The third finds that C points to 8, and the last suggests
// `out nuint`, since that suits 32-bit targets too. A callback goes through the same stages with the roles reversed.

#include "layout/native/calls/signature_comparer.h"

#include <algorithm>
#include <utility>

#include "layout/model/type_name.h"
#include "layout/native/calls/fixes/remedies.h"
#include "layout/native/pairing/c_idioms.h"
#include "layout/support/lists.h"

namespace clrlayout::native {
namespace {

/// Callbacks take callbacks only so deep in any real header.
constexpr int kMostNestedCallbacks = 16;

}  // namespace

SignatureComparer::SignatureComparer(Engine& engine, std::span<const Comparison> types)
    : engine_(engine), structs_(types), planner_(engine.platform()) {}

CallComparison SignatureComparer::compare(const Signature& ours, const CFunction& theirs, CallRole role) {
  return compareAs(role.isComMethod ? SignatureOwner::ComMethod : SignatureOwner::Import, ours, theirs, role);
}

CallComparison SignatureComparer::compareCallback(const TypeRef& ours, const CType& theirs, CallRole role) {
  std::optional<Signature> signature = signatureOf(ours);
  CallComparison result{{.platform = engine_.platform(), .verdict = Verdict::Skipped}};
  if (!signature) {
    result.reason = "its signature is not in the inputs";
  } else if (nesting_ == kMostNestedCallbacks) {
    result.reason = "its callbacks nest too deeply";
  } else {
    const bool isPointer = ours.kind == TypeRef::Kind::FunctionPointer;
    if (isPointer && role.assembly != nullptr) signature->marshaling = marshalingIn(*role.assembly);
    ++nesting_;
    result = compareAs(isPointer ? SignatureOwner::FunctionPointer : SignatureOwner::Delegate, *signature,
                       *followPointers(theirs, 1).first->signature, role);
    --nesting_;
  }
  result.kind = CallComparison::Kind::Callback;
  result.nativeName = theirs.spelling;
  return result;
}

CallComparison SignatureComparer::compareAs(SignatureOwner owner, const Signature& ours, const CFunction& theirs,
                                            CallRole role) {
  CallComparison result{{.nativePlace = theirs.place, .platform = engine_.platform()}};
  result.function = &theirs;
  if (ours.problem) {
    result.verdict = Verdict::Skipped;
    result.reason = ours.problem->message;
    return result;
  }
  const engine::PassedCall passed =
      engine::passedCallOf(ours, {ours.marshaling, role.caller, role.isComMethod}, engine_);
  const Travels travels = planner_.plan(ours, passed, theirs, role.caller);
  const bool knowsRefusals = !role.isComMethod && !role.isCallerAssumed;
  const bool isBuiltInCom = role.isComMethod && ours.marshaling == Marshaling::Runtime;
  const CallSides call{ours, passed, theirs, travels, role.caller, result.platform, knowsRefusals, isBuiltInCom};
  const CallVerdict verdict = judgeCall(call, structs_, engine_);
  for (const Flaw flaw : verdict.flaws)
    result.differences.push_back(wordFlaw(flaw, call, remedyFor(flaw, call, owner, engine_)));
  for (const SlotVerdict& slot : verdict.slots) {
    if (slot.value.flaw) result.differences.push_back(wordFlaw(slot, call, remedyFor(slot, call, owner, engine_)));
    if (slot.value.leniency) result.assumptions.push_back(wordLeniency(slot, call));
    if (result.reason.empty()) result.reason = whyNotJudged(slot, call);
    if (slot.value.next == ValueVerdict::Next::CompareCallback) addCallback(slot, call, role, result);
  }
  if (result.reason.empty()) result.reason = whyNotJudged(verdict, call);
  result.settleVerdict();
  return result;
}

void SignatureComparer::addCallback(const SlotVerdict& slot, const CallSides& call, CallRole role,
                                    CallComparison& result) {
  const TypeRef& type = *slot.ours->value.declared;
  const CType& pointer = withoutWrappers(*slot.value.reached);
  role = {slot.ours->callbackCaller, false, role.assembly, role.isCallerAssumed};
  const std::tuple key{&type, followPointers(pointer, 1).first->signature, role.caller, role.assembly};
  auto known = passed_.find(key);
  if (known == passed_.end()) {
    known = passed_.emplace(key, compareCallback(type, pointer, role)).first;
    if (type.decl != nullptr && !type.decl->assembly->isFramework) {
      CallComparison& entry = delegates.emplace_back(known->second);
      entry.owner = reflectionName(type);
      entry.declaringType = type.decl;
      entry.location = type.decl->location;
      for (CallDifference& difference : entry.differences) {
        if (std::exchange(difference.isRepeated, true)) continue;
        difference.wrongType = difference.remedy.steps.empty() ? &type : difference.remedy.callback();
      }
    }
  }
  const CallComparison& inner = known->second;
  if (inner.verdict == Verdict::Skipped && result.reason.empty()) {
    result.reason = whyCallbackNotJudged(slot, call, inner.reason);
  }
  // Of what a callback has from its own callbacks, one of each severity will do, or the list could double at each
  // level.
  std::vector<Severity> nested;
  for (const CallDifference& difference : inner.differences) {
    if (difference.kind == CallDifference::Kind::Callback || difference.kind == CallDifference::Kind::Refused) {
      if (contains(nested, difference.severity)) continue;
      nested.push_back(difference.severity);
    }
    auto& steps = result.differences.emplace_back(wordCallbackFlaw(difference, slot, call)).remedy.steps;
    steps.insert(steps.begin(), stepInto(slot, call));
  }
}

}  // namespace clrlayout::native
