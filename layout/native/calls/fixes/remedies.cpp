#include "layout/native/calls/fixes/remedies.h"

#include "layout/engine/field_types.h"
#include "layout/native/calls/call_wording.h"
#include "layout/native/calls/fixes/parameter_alignment.h"

namespace clrlayout::native {
namespace {

constexpr std::string_view kNoVariadicCalls = "no C# declaration calls this variadic function rightly on every target";
constexpr std::string_view kUnknownConversion = "the header does not tell how to convert what the runtime refuses";

Slot declaredSlotOf(const SlotVerdict& slot, const CallSides& call) {
  const NativeParameter* declared = slot.ours->declared;
  if (declared == nullptr || declared == &call.signature.result) return kResultSlot;
  return static_cast<Slot>(declared - call.signature.parameters.data());
}

CallRemedy leftToAPerson(std::string_view why) {
  return {.whyNot = std::string(why)};
}

CallRemedy startRemedy(CallRemedy::Kind kind, const CallSides& call, SignatureOwner owner,
                       SignatureChange::Kind change = SignatureChange::Kind::None) {
  return {.kind = kind, .change = {.kind = change, .owner = owner, .signature = call.signature}};
}

CallRemedy remedyForConvention(const CallSides& call, SignatureOwner owner) {
  const abi::Convention wanted = call.travels.theirs.convention;
  if (wanted == abi::Convention::FastCall || wanted == abi::Convention::Other)
    return leftToAPerson(".NET does not have C's calling convention");
  if (owner == SignatureOwner::ComMethod && call.signature.marshaling != Marshaling::Generated)
    return leftToAPerson("the runtime's own COM has only stdcall");
  CallRemedy remedy = startRemedy(CallRemedy::Kind::Ready, call, owner, SignatureChange::Kind::Convention);
  remedy.change.convention = CallingConvention::Kind::Cdecl;
  if (wanted == abi::Convention::StdCall) remedy.change.convention = CallingConvention::Kind::StdCall;
  if (wanted == abi::Convention::ThisCall) remedy.change.convention = CallingConvention::Kind::ThisCall;
  return remedy;
}

CallRemedy remedyForCount(const CallSides& call, SignatureOwner owner, Engine& engine) {
  CallRemedy remedy = startRemedy(CallRemedy::Kind::MatchParameters, call, owner);
  const std::size_t first = owner == SignatureOwner::ComMethod ? 1 : 0;
  for (const engine::PassedParameter& ours : std::span(call.ours.parameters).subspan(first)) {
    std::vector<int>& row = remedy.fits.emplace_back();
    for (const CType* theirs : std::span(call.theirs.parameters).subspan(first))
      row.push_back(fitOf(ours.value, *theirs, engine));
  }
  return remedy;
}

/// The struct's bytes match, but a field that only one side has moves it to other registers.
CallRemedy remedyForPlace(const Assumption& cause, const CallSides& call, SignatureOwner owner) {
  if (cause.rule != Leniency::FieldInPadding) return leftToAPerson("the struct has other fields than C's on purpose");
  CallRemedy remedy = startRemedy(CallRemedy::Kind::Ready, call, owner, SignatureChange::Kind::RemoveField);
  remedy.change.field = cause.usedField;
  return remedy;
}

CallRemedy remedyForBorrowedField(const FieldLayout& field, const CallSides& call, SignatureOwner owner) {
  CallRemedy remedy = startRemedy(CallRemedy::Kind::Ready, call, owner, SignatureChange::Kind::RetypeField);
  remedy.change.field = &field;
  remedy.change.type = {.builtIn = "IntPtr"};
  remedy.change.sequel = ", and read it with Marshal.PtrToStringUTF8 or its kin";
  return remedy;
}

/// Without the marshaler, a pointer does what `ref` would.
CallRemedy remedyForRefusal(const NativeParameter& declared, const CallSides& call, SignatureOwner owner) {
  const bool isByRef = declared.refKind != RefKind::None && &declared != &call.signature.result;
  if (!isByRef || call.signature.marshaling != Marshaling::Disabled ||
      engine::categoryOf(declared.type->element()) == FieldCategory::Reference)
    return leftToAPerson(kUnknownConversion);
  CallRemedy remedy = startRemedy(CallRemedy::Kind::Ready, call, owner, SignatureChange::Kind::Retype);
  remedy.change.type = {.declared = &declared.type->element(), .pointers = 1};
  return remedy;
}

/// Generated COM returns a struct as a C++ method does, unless it is given a convention without MemberFunction.
bool returnsAsMethodInVain(const SlotVerdict& slot, const CallSides& call, SignatureOwner owner) {
  return owner == SignatureOwner::ComMethod && slot.slot == kResultSlot && call.signature.convention.isMemberFunction &&
         !call.theirs.isMethod && slot.ours->value.kind == engine::PassedValue::Kind::Struct &&
         call.signature.convention.kind == CallingConvention::Kind::PlatformDefault;
}

CallRemedy remedyOfKind(const SlotVerdict& slot, const CallSides& call, SignatureOwner owner) {
  using enum CallRemedy::Kind;
  if (slot.ours->declared == nullptr) {
    if (slot.slot != kResultSlot) return leftToAPerson("C's first parameter is not the interface");
    if (!call.signature.result.type->is(Primitive::Void))
      return leftToAPerson("C returns no HRESULT, so the result and the last parameter would both change");
    return startRemedy(Ready, call, owner, SignatureChange::Kind::PreserveSig);
  }
  switch (*slot.value.flaw) {
    case Flaw::VariadicSingle:
    case Flaw::VariadicDouble:
    case Flaw::VariadicElsewhere: return leftToAPerson(kNoVariadicCalls);
    case Flaw::WrongStruct: return leftToAPerson("either the struct or its use here may be what is wrong");
    case Flaw::BytesForNumbers: return leftToAPerson("the code may pack the bytes on purpose");
    case Flaw::NumbersForBytes: return leftToAPerson("the code may pass the numbers as bytes on purpose");
    case Flaw::Refused: return remedyForRefusal(*slot.ours->declared, call, owner);
    case Flaw::ComResultRefused: return leftToAPerson(kUnknownConversion);
    case Flaw::ObjectInBrowserCallback: return leftToAPerson("the callback must then do what the marshaler would");
    case Flaw::FreesBorrowedField: return remedyForBorrowedField(*slot.borrowedField, call, owner);
    case Flaw::ManagedFunction: return startRemedy(MakeUnmanaged, call, owner);
    case Flaw::FreesBorrowed: return startRemedy(Unborrow, call, owner);
    case Flaw::Elsewhere:
      if (returnsAsMethodInVain(slot, call, owner)) {
        CallRemedy remedy = startRemedy(Ready, call, owner, SignatureChange::Kind::Convention);
        remedy.change.convention = CallingConvention::Kind::StdCall;
        return remedy;
      }
      if (const Assumption* cause = causeOfPlace(slot)) return remedyForPlace(*cause, call, owner);
      if (call.theirs.isVariadic) return leftToAPerson(kNoVariadicCalls);
      break;
    default: break;
  }
  return startRemedy(Retype, call, owner);
}

}  // namespace

CallRemedy remedyFor(Flaw flaw, const CallSides& call, SignatureOwner owner, Engine& engine) {
  if (flaw == Flaw::Convention || flaw == Flaw::ArgListConvention) return remedyForConvention(call, owner);
  if (flaw == Flaw::NeedsMarshaler) return leftToAPerson("the callers must then do what the marshaler did");
  return flaw == Flaw::ParameterCount ? remedyForCount(call, owner, engine) : leftToAPerson(kNoVariadicCalls);
}

CallRemedy remedyFor(const SlotVerdict& slot, const CallSides& call, SignatureOwner owner, Engine& engine) {
  CallRemedy remedy = remedyOfKind(slot, call, owner);
  remedy.nativeSlot = slot.slot;
  remedy.value = slot.ours->value;
  remedy.wrapped = engine::wrappedValueOf(remedy.value, engine);
  remedy.subject = subjectOf(slot, call);
  remedy.change.slot = declaredSlotOf(slot, call);
  return remedy;
}

CallRemedy::Step stepInto(const SlotVerdict& slot, const CallSides& call) {
  return {slot.slot, declaredSlotOf(slot, call), slot.ours->value.declared, slot.value.reached,
          slot.ours->declared->name};
}

}  // namespace clrlayout::native
