// Judges a call value by value, and then asks whether each one lies where the other side looks for it. A value that
// lies elsewhere is blamed on the last one before it that is wrong in itself, if there is one. So on win-x86,
//
//     void f(long a, int b)    against    void f(int a, int b)
//
// has one error, that `a` shifts the rest. On a 64-bit target nothing moves, and `a` gets only a warning.

#include "layout/native/calls/call_verdict.h"

#include <algorithm>

#include "layout/engine/calls/unsettled_forms.h"
#include "layout/native/pairing/c_idioms.h"

namespace clrlayout::native {
namespace {

bool isInRegisters(const abi::Placement& placement) {
  return std::ranges::count(placement.pieces, abi::Bank::Stack, &abi::Piece::bank) == 0;
}

bool allowsArgList(const CallingConvention& convention) {
  using enum CallingConvention::Kind;
  return convention.kind == Cdecl || convention.kind == PlatformDefault;
}

bool lacksItsMarshaler(const Signature& signature) {
  return signature.marshaling == Marshaling::Disabled &&
         (signature.setsLastError || !signature.preservesSig || signature.isVarArg);
}

class CallJudge {
 public:
  CallJudge(const CallSides& call, StructVerdicts& structs, Engine& engine)
      : call_(call), travels_(call.travels), structs_(structs), engine_(engine) {}

  CallVerdict run() && {
    if (call_.signature.hasUnknownOptions) return {.doubt = CallDoubt::UnknownOptions};
    if (call_.signature.isVarArg && refusesArgList()) return {{Flaw::ArgListRefused}};
    if (call_.signature.isVarArg && !allowsArgList(call_.signature.convention)) return {{Flaw::ArgListConvention}};
    if (call_.knowsRefusals && lacksItsMarshaler(call_.signature)) return {{Flaw::NeedsMarshaler}};
    if (const std::optional<CallDoubt> doubt = doubtOfOptions()) return {.doubt = doubt};
    if (!call_.theirs.hasPrototype) return {.doubt = CallDoubt::NoPrototype};
    if (travels_.wrongConvention) verdict_.flaws.push_back(Flaw::Convention);
    const std::size_t count = call_.ours.parameters.size();
    const std::size_t expected = call_.theirs.parameters.size();
    if (call_.signature.isVarArg && count < expected) {
      verdict_.doubt = CallDoubt::UnknownArguments;
    } else if (count < expected || (count > expected && !call_.theirs.isVariadic)) {
      verdict_.flaws.push_back(Flaw::ParameterCount);
    } else if (call_.theirs.isVariadic && isOnWasm()) {
      judgeVariadicOnWasm();
    } else {
      judgeSlots();
    }
    return std::move(verdict_);
  }

 private:
  using Kind = engine::PassedValue::Kind;

  /// CoreCLR has the vararg convention only on Windows.
  bool refusesArgList() const {
    return infoOf(call_.platform.target).os != OperatingSystem::Windows &&
           familyOf(call_.platform) == RuntimeFamily::CoreClr;
  }

  std::optional<CallDoubt> doubtOfOptions() const {
    const RuntimeFamily family = familyOf(call_.platform);
    const bool isCompiledAhead = family == RuntimeFamily::NativeAot || family == RuntimeFamily::Il2Cpp;
    if (call_.isBuiltInCom) return isCompiledAhead ? std::optional(CallDoubt::NoBuiltInCom) : std::nullopt;
    const bool isMono = family == RuntimeFamily::Mono;
    if (call_.signature.isVarArg && (isCompiledAhead || (isMono && dotNetVersionOf(call_.platform.runtime))))
      return CallDoubt::UnsettledArgList;
    // Generated code does that conversion by itself.
    const bool asksRuntime = !call_.signature.preservesSig && call_.signature.marshaling != Marshaling::Generated;
    if (asksRuntime && (isMono || family == RuntimeFamily::Il2Cpp)) return CallDoubt::UnsettledPreserveSig;
    return std::nullopt;
  }

  bool isOnWasm() const { return infoOf(call_.platform.target).architecture == Architecture::Wasm; }

  /// Such a function has exactly one argument after its fixed ones, which a binding may fill on purpose.
  void judgeVariadicOnWasm() {
    const std::vector<engine::PassedParameter>& ours = call_.ours.parameters;
    const auto mayBeBuffer = [](const engine::PassedValue& value) {
      return value.obstacle || value.kind == Kind::Word || value.kind == Kind::Struct ||
             (value.indirections > 0 && value.holder != engine::PassedValue::Holder::Text);
    };
    if (ours.size() == call_.theirs.parameters.size() + 1 && mayBeBuffer(ours.back().value)) {
      verdict_.doubt = CallDoubt::OwnVariadicBuffer;
    } else {
      verdict_.flaws.push_back(Flaw::VariadicWithoutBuffer);
    }
  }

  /// No grace of the ABI makes up for that, and nothing is read from a wrong place, since the call never starts.
  bool trapsOnWasm(const SlotVerdict& slot) const {
    if (!isOnWasm() || !knowsPlaces()) return false;
    const auto typeOf = [&](const abi::Placement& placement) {
      const bool isAbsent = placement.pieces.empty() || (slot.slot == kResultSlot && placement.isIndirect);
      return isAbsent ? std::nullopt : std::optional(placement.pieces.front().bank);
    };
    return typeOf(travels_.ourTravel(slot.slot).placement) != typeOf(travels_.theirTravel(slot.slot).placement);
  }

  bool knowsPlaces() const { return travels_.doubt() == abi::Doubt::None; }

  abi::Arrival arrivalAt(Slot slot) const {
    if (!knowsPlaces()) return abi::Arrival::Whole;
    const abi::Travel ours = travels_.ourTravel(slot);
    const abi::Travel theirs = travels_.theirTravel(slot);
    return call_.isSentByManaged(slot) ? abi::arrivalOf(ours, theirs) : abi::arrivalOf(theirs, ours);
  }

  void judgeSlots() {
    verdict_.slots.reserve(call_.ours.parameters.size() + 1);
    judgeSlot({kResultSlot, &call_.ours.result, call_.theirs.result});
    // Only a hidden pointer to the result can move a parameter.
    if (travels_.ourPlan.result.isIndirect == travels_.theirPlan.result.isIndirect) culprit_ = nullptr;
    for (Slot slot = 0; slot < call_.ours.parameters.size() && !verdict_.doubt; ++slot) {
      const bool isFixed = slot < call_.theirs.parameters.size();
      judgeSlot({slot, &call_.ours.parameters[slot], isFixed ? call_.theirs.parameters[slot] : nullptr});
    }
    if (knowsPlaces() && movesWhatFollows()) blameCulprit();
  }

  /// After the last parameter come the arguments of `__arglist`, or the caller's own part of the stack.
  bool movesWhatFollows() const {
    const Bytes word = infoOf(call_.platform.target).pointerSize;
    const abi::CallPlan& ours = travels_.ourPlan;
    const abi::CallPlan& theirs = travels_.theirPlan;
    return ours.calleePops != theirs.calleePops ||
           (call_.signature.isVarArg && roundUp(ours.stackSize, word) != roundUp(theirs.stackSize, word));
  }

  /// Built-in COM has no way to convert a struct that a method returns as it is.
  bool refusesComResult(const SlotVerdict& slot) const {
    const engine::PassedValue& ours = slot.ours->value;
    return call_.isBuiltInCom && slot.slot == kResultSlot && ours.kind == Kind::Struct && ours.indirections == 0 &&
           ours.type->notBlittable && !ours.type->type->decl->assembly->isFramework;
  }

  void blameCulprit() {
    if (culprit_ == nullptr || severityOf(*culprit_->value.flaw) == Severity::Error) return;
    culprit_->value.flaw = Flaw::ShiftsOthers;
  }

  void judgeSlot(const SlotVerdict& start) {
    SlotVerdict& slot = verdict_.slots.emplace_back(start);
    abi::Arrival arrival = arrivalAt(slot.slot);
    if (arrival == abi::Arrival::Elsewhere && culprit_ != nullptr) {
      blameCulprit();
      // Whether this one would arrive is known only once that is put right.
      arrival = abi::Arrival::Whole;
    }
    const engine::PassedValue& ours = slot.ours->value;
    if (ours.refusal && call_.knowsRefusals) slot.value.flaw = Flaw::Refused;
    if (call_.knowsRefusals && !slot.value.flaw && slot.ours->declared != nullptr &&
        engine::isObjectInBrowserCallback(*slot.ours->declared, call_.caller, call_.platform)) {
      slot.value.flaw = Flaw::ObjectInBrowserCallback;
    }
    if (ours.obstacle || slot.value.flaw) return;
    if (refusesComResult(slot)) {
      slot.value.flaw = Flaw::ComResultRefused;
    } else if (slot.theirs == nullptr) {
      judgeVariadic(slot, arrival);
    } else if ((ours.kind == Kind::Void && ours.indirections == 0) || slot.theirs->form == Form::Void) {
      judgeVoidResult(slot, arrival);
    } else {
      judgeDeclared(slot, arrival);
    }
    if (slot.value.flaw != Flaw::WrongStruct && slot.value.next != ValueVerdict::Next::SkipUncertain &&
        trapsOnWasm(slot))
      slot.value.flaw = Flaw::OtherWasmType;
    const bool mayMoveOthers =
        knowsPlaces() && travels_.ourTravel(slot.slot).placement != travels_.theirTravel(slot.slot).placement;
    if (slot.value.flaw && slot.value.depth == 0 && mayMoveOthers) culprit_ = &slot;
  }

  void judgeDeclared(SlotVerdict& slot, abi::Arrival arrival) {
    const engine::PassedValue& ours = slot.ours->value;
    const ValueContext context{
        .pointerSize = infoOf(call_.platform.target).pointerSize,
        .isSentByManaged = call_.isSentByManaged(slot.slot),
        .arrival = arrival,
        .isInRegister = !knowsPlaces() || isInRegisters(travels_.theirTravel(slot.slot).placement),
        .length =
            ours.indirections > 0 && slot.slot != kResultSlot ? lengthAfter(call_.theirs, slot.slot) : Length::None};
    ValueVerdict& value = slot.value = judgeValue(ours, engine::wrappedValueOf(ours, engine_), *slot.theirs, context);
    if (value.next == ValueVerdict::Next::SkipUncertain) return;
    if (!knowsPlaces() && value.flaw && restsOnPlace(*value.flaw, slot)) value.flaw.reset();
    if (value.next == ValueVerdict::Next::CompareStruct) judgeStruct(slot);
    if (value.flaw && severityOf(*value.flaw) == Severity::Error) return;
    if (freesBorrowedMemory(ours, *slot.theirs)) {
      value.flaw = Flaw::FreesBorrowed;
    } else if (const auto* field = borrowedFieldOf(slot)) {
      slot.borrowedField = field;
      value.flaw = Flaw::FreesBorrowedField;
    } else if (ours.freedDepth > 0) {
      value.leniency = Leniency::FreedByMarshaler;
    }
    if (lacksExtension(slot)) value.flaw = Flaw::NotExtended;
    const bool isExpectedAddress = value.flaw || value.leniency == Leniency::AddressOfCopy;
    if (arrival == abi::Arrival::Elsewhere || (arrival != abi::Arrival::Whole && !isExpectedAddress)) {
      value.flaw = call_.theirs.isVariadic && ours.kind != Kind::Struct ? Flaw::VariadicElsewhere : Flaw::Elsewhere;
    }
  }

  /// With `ref`, a string may be the marshaler's own, which C only reads. Otherwise it can only have come from C.
  const FieldLayout* borrowedFieldOf(const SlotVerdict& slot) const {
    const engine::PassedValue& ours = slot.ours->value;
    const NativeParameter* declared = slot.ours->declared;
    const bool isFromC =
        declared == &call_.signature.result || (declared != nullptr && declared->isOut && !declared->isIn);
    const bool isConverted = slot.value.next == ValueVerdict::Next::CompareStruct && ours.view == LayoutView::Marshaled;
    if (!isFromC || !isConverted || call_.caller != engine::Caller::Managed || slot.value.reached->record == nullptr)
      return nullptr;
    return findBorrowedString(*ours.type, *slot.value.reached->record);
  }

  /// On 32-bit Arm, C reads a narrow integer from the stack as a whole word, and .NET does not extend a struct's sign.
  bool lacksExtension(const SlotVerdict& slot) const {
    const bool isArm = infoOf(call_.platform.target).architecture == Architecture::Arm;
    if (!isArm || !knowsPlaces() || !call_.isSentByManaged(slot.slot)) return false;
    const abi::Placement& expected = travels_.theirTravel(slot.slot).placement;
    return slot.theirs->isSigned && expected.isExtended && !isInRegisters(expected) &&
           travels_.ourTravel(slot.slot).value.isAggregate;
  }

  /// Some ABIs make up for these flaws, so they cannot be graded without the places.
  static bool restsOnPlace(Flaw flaw, const SlotVerdict& slot) {
    const Kind kind = slot.ours->value.kind;
    const bool hasStruct = kind == Kind::Struct || kind == Kind::Variant || slot.theirs->record != nullptr;
    const bool isOfDepth = flaw == Flaw::ValueForPointer || flaw == Flaw::PointerForValue || flaw == Flaw::OtherMeaning;
    return flaw == Flaw::UpperBitsUnset || (isOfDepth && hasStruct && slot.value.depth == 0);
  }

  void judgeStruct(SlotVerdict& slot) {
    slot.structAnswer = structs_.find(slot.ours->value, *slot.value.reached);
    const Comparison* comparison = slot.structAnswer.comparison;
    if (comparison != nullptr && comparison->verdict == Verdict::Mismatch) slot.value.flaw = Flaw::WrongStruct;
    if (slot.structAnswer.isCast) slot.value.leniency = Leniency::Cast;
  }

  void judgeVoidResult(SlotVerdict& slot, abi::Arrival arrival) const {
    const engine::PassedValue& ours = slot.ours->value;
    const bool isOursVoid = ours.kind == Kind::Void && ours.indirections == 0;
    if (isOursVoid == (slot.theirs->form == Form::Void)) return;
    if (isOursVoid == call_.isSentByManaged(kResultSlot)) {
      slot.value.flaw = Flaw::MissingResult;
      return;
    }
    if (!knowsPlaces()) return;
    // A number that nobody takes off the x87 stack stays there, and the ninth turns later arithmetic into NaN.
    const abi::Placement& sent = isOursVoid ? travels_.theirPlan.result : travels_.ourPlan.result;
    const bool staysBehind = std::ranges::count(sent.pieces, abi::Bank::X87, &abi::Piece::bank) > 0;
    slot.value.flaw = arrival != abi::Arrival::Whole || staysBehind ? Flaw::UnclaimedResult : Flaw::IgnoredResult;
  }

  void judgeVariadic(SlotVerdict& slot, abi::Arrival arrival) {
    const engine::PassedValue& ours = slot.ours->value;
    const bool isFloat = ours.kind == Kind::Float && ours.indirections == 0;
    if (isFloat && ours.size == 4) {
      slot.value.flaw = Flaw::VariadicSingle;
      return;
    }
    if (!knowsPlaces()) return;
    const abi::Placement& expected = travels_.theirTravel(slot.slot).placement;
    const bool needsMore = (travels_.theirPlan.needsFloatCount && isFloat && isInRegisters(expected)) ||
                           (expected.duplicate && !call_.signature.isVarArg);
    if (needsMore && call_.caller == engine::Caller::Managed) {
      slot.value.flaw = Flaw::VariadicDouble;
    } else if (arrival == abi::Arrival::Elsewhere && mayPadRegisters()) {
      verdict_.doubt = CallDoubt::PaddedRegisters;
    } else if (arrival == abi::Arrival::Elsewhere) {
      slot.value.flaw = Flaw::VariadicElsewhere;
    }
  }

  /// Bindings for Apple's Arm64 fill the registers with unused integers, so that the real arguments reach the stack.
  bool mayPadRegisters() const {
    const std::vector<abi::Placement>& places = travels_.ourPlan.parameters;
    Slot slot = call_.theirs.parameters.size();
    for (; slot < places.size() && isInRegisters(places[slot]); ++slot) {
      const engine::PassedValue& value = call_.ours.parameters[slot].value;
      if (value.indirections > 0 || (value.kind != Kind::Word && value.kind != Kind::Integer)) return false;
    }
    return abi::isAppleArm64(call_.platform.target) && slot < places.size();
  }

  const CallSides& call_;
  const Travels& travels_;
  StructVerdicts& structs_;
  Engine& engine_;
  CallVerdict verdict_;
  /// The last value so far that is wrong and takes another place than C's.
  SlotVerdict* culprit_ = nullptr;
};

}  // namespace

CallVerdict judgeCall(const CallSides& call, StructVerdicts& structs, Engine& engine) {
  return CallJudge(call, structs, engine).run();
}

}  // namespace clrlayout::native
