// A message says what each side has, and then what follows from that at run time:
//
//     count is out int, a pointer to a 4-byte integer, but C has size_t *, a pointer to an 8-byte integer, so C reads
//     or writes past the end of the variable

#include "layout/native/calls/call_wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <climits>

#include "layout/model/type_name.h"
#include "layout/native/pairing/c_idioms.h"
#include "layout/support/enum_table.h"

namespace clrlayout::native {
namespace {

struct FlawRow {
  CallDifference::Kind kind;
  /// This follows the two sides. `{sender}` and `{receiver}` are "C" and "C#".
  std::string_view effect;
};

constexpr std::optional<FlawRow> flawRow(Flaw flaw) {
  using Row = FlawRow;
  using Kind = CallDifference::Kind;
  switch (flaw) {
    case Flaw::NarrowButExtended:
      return Row{Kind::Width, "which works only because {sender} extends it to 32 bits here"};
    case Flaw::NarrowInRegister:
      return Row{Kind::Width, "which works only because it is in a register, whose upper half is usually cleared"};
    case Flaw::WideButLowBytesRead:
      return Row{Kind::Width, "which works only because {receiver} finds the low bytes in the same place"};
    case Flaw::FloatConvertedByX87: return Row{Kind::Width, "which works only because the x87 register converts it"};
    case Flaw::CopyForPointer:
      return Row{Kind::PointerDepth, "which works only because this ABI passes a pointer to a copy"};
    case Flaw::PointerForCopy:
      return Row{Kind::PointerDepth,
                 "which works only because this ABI passes a pointer to a copy, which the callee may change"};
    case Flaw::WidePointeeButLowBytesRead:
      return Row{Kind::Pointee, "which works only because C uses the low bytes of one variable"};
    case Flaw::BytesForNumbers:
      return Row{Kind::Pointee, "which works only if the code packs the bytes and counts in C's elements"};
    case Flaw::NumbersForBytes:
      return Row{Kind::Pointee, "which works only if C takes plain bytes, and the next parameter counts them"};
    case Flaw::IgnoredResult:
      return Row{Kind::Representation, "which works only because {receiver} can ignore a register"};
    case Flaw::ParameterCount:
      return Row{Kind::ParameterCount, "so the callee takes other values than the caller means"};
    case Flaw::UpperBitsUnset: return Row{Kind::Width, "so {receiver} reads upper bytes that {sender} has not set"};
    case Flaw::NotExtended:
      return Row{Kind::Width, "so C, which counts on a number extended to 32 bits, gets a wrong value"};
    case Flaw::SignLost: return Row{Kind::Width, "so a negative number arrives as a large positive one"};
    case Flaw::Truncated: return Row{Kind::Width, "so a value that does not fit loses its upper bytes"};
    case Flaw::AddressTruncated: return Row{Kind::Width, "so an address loses its upper half"};
    case Flaw::ShiftsOthers:
      return Row{Kind::Width, "so the two sides disagree on where the arguments lie from there on"};
    case Flaw::OtherMeaning: return Row{Kind::Representation, "so {receiver} gets a wrong value"};
    case Flaw::MissingResult:
      return Row{Kind::Representation, "so {receiver} takes whatever is in a register for the result"};
    case Flaw::UnclaimedResult:
      return Row{Kind::Placement, "so {sender} leaves a result where {receiver} has made no room for one"};
    case Flaw::ValueForPointer: return Row{Kind::PointerDepth, "so a value is taken for an address"};
    case Flaw::PointerForValue:
      return Row{Kind::PointerDepth, "so C# has one pointer too many, and an address is taken for the value"};
    case Flaw::CopyForWrittenPointer:
      return Row{Kind::PointerDepth, "so the pointer leads to a copy, and what is written through it is lost"};
    case Flaw::SmallPointee: return Row{Kind::Pointee, "so C reads or writes past the end of each value"};
    case Flaw::LargePointee: return Row{Kind::Pointee, "so C reads or writes only a part of each value"};
    case Flaw::OtherPointee: return Row{Kind::Pointee, "so the bytes mean something else to each side"};
    case Flaw::Encoding: return Row{Kind::Encoding, "so the text is garbled or cut short"};
    case Flaw::Elsewhere: return Row{Kind::Placement, "so {receiver} gets a wrong value"};
    case Flaw::OtherWasmType:
      return Row{Kind::Placement, "so the call traps, because WebAssembly needs the same types on both sides"};
    case Flaw::Convention:
      return Row{Kind::Convention, "so the two sides disagree on who removes the arguments, or on where they are"};
    case Flaw::ManagedFunction:
      return Row{Kind::Convention, "so C calls a managed function without entering the runtime, and crashes"};
    case Flaw::VariadicElsewhere:
      return Row{Kind::Variadic, "so {receiver} gets a wrong value, because the function is variadic"};
    case Flaw::VariadicSingle: return Row{Kind::Variadic, "where C reads a double and gets a wrong value"};
    case Flaw::VariadicDouble:
      return Row{Kind::Variadic, "which needs a second register to be set that .NET leaves to chance"};
    case Flaw::VariadicWithoutBuffer:
      return Row{Kind::Variadic, "which in WebAssembly takes the address of its extra arguments, so the call fails"};
    case Flaw::ArgListRefused:
      return Row{Kind::Variadic, "which .NET has only on Windows, so the call throws InvalidProgramException"};
    case Flaw::ArgListConvention: return Row{Kind::Variadic, "which needs Cdecl, so the call throws"};
    case Flaw::NeedsMarshaler:
      return Row{Kind::Refused, "which DisableRuntimeMarshalling forbids, so every call throws"};
    case Flaw::Refused: return Row{Kind::Refused, "so every call fails"};
    case Flaw::ComResultRefused:
      return Row{Kind::Refused, "and COM can return only a blittable struct, so every call throws"};
    case Flaw::ObjectInBrowserCallback:
      return Row{Kind::Representation,
                 "but a callback in a browser cannot convert one, so the build or the call fails"};
    case Flaw::FreesBorrowedField:
    case Flaw::FreesBorrowed:
      return Row{Kind::Ownership, "so the marshaler frees memory that the library keeps, and corrupts the heap"};
    case Flaw::WrongStruct: return Row{Kind::Struct, "so each side finds other values in it"};
  }
  return std::nullopt;
}

using FlawRows = EnumTable<Flaw, flawRow>;
using PassedKind = engine::PassedValue::Kind;

/// One side's value, as pointers and what is at their end.
struct Outline {
  int pointers = 0;
  /// One of "integer", "struct" and so on. It is empty where the type's own spelling says enough.
  std::string_view noun;
  Bytes size = 0;
};

Outline outlineOf(const engine::PassedValue& value) {
  const auto noun = [&]() -> std::string_view {
    switch (value.kind) {
      case PassedKind::Integer:
      case PassedKind::Word: return "integer";
      case PassedKind::Boolean: return "boolean";
      case PassedKind::Character: return "character";
      case PassedKind::Float: return "float";
      case PassedKind::Struct: return "struct";
      case PassedKind::Variant: return "VARIANT";
      default: return {};
    }
  };
  return {value.indirections, noun(), value.size};
}

Outline outlineOf(const CType& type) {
  const auto [end, pointers] = followPointers(type, INT_MAX);
  if (end->size() == 0) return {pointers};
  if (end->form == Form::Record) return {pointers, "struct", end->elementSize};
  if (end->form == Form::Float) return {pointers, "float", end->elementSize};
  if (end->width == Width::Bool) return {pointers, "boolean", end->elementSize};
  return {pointers, end->isCharacter ? "character" : "integer", end->elementSize};
}

/// Gives " (a pointer to an 8-byte integer)".
std::string gloss(const Outline& outline) {
  if (outline.noun.empty()) return {};
  const std::string size = std::to_string(outline.size);
  const bool startsWithVowel = size.front() == '8' || outline.size == 11 || outline.size == 18;
  std::string pointers = outline.pointers > 2 ? fmt::format("{} pointers to ", outline.pointers) : "";
  for (int i = 0; i < outline.pointers && outline.pointers <= 2; ++i) pointers += "a pointer to ";
  return fmt::format(" ({}{} {}-byte {})", pointers, startsWithVowel ? "an" : "a", size, outline.noun);
}

/// Gives "*i8".
std::string factsOf(const Outline& outline) {
  return fmt::format("{}{}{}", std::string(static_cast<std::size_t>(outline.pointers), '*'), outline.noun.substr(0, 1),
                     outline.size);
}

bool isDeclaredResult(const SlotVerdict& slot, const CallSides& call) {
  return slot.slot == kResultSlot || slot.ours->declared == &call.signature.result;
}

/// The parameters of a function pointer have no names, so they go by their numbers.
std::string parameterNameOf(const SlotVerdict& slot, const CallSides& call) {
  if (isDeclaredResult(slot, call)) return "return";
  const NativeParameter* declared = slot.ours->declared;
  if (declared == nullptr) return "this";
  return declared->name.empty() ? fmt::format("#{}", declared - call.signature.parameters.data() + 1) : declared->name;
}

std::string spellOurs(const SlotVerdict& slot, const CallSides& call) {
  const NativeParameter* declared = slot.ours->declared;
  if (declared == nullptr) return slot.slot == kResultSlot ? "an HRESULT, since PreserveSig is false" : "a pointer";
  const std::string type = spellParameterType(*declared->type, declared->refKind);
  const bool isMoved = declared == &call.signature.result && slot.slot != kResultSlot;
  return isMoved ? type + ", passed last since PreserveSig is false" : type;
}

std::string effectOf(Flaw flaw, bool isSentByManaged) {
  return fmt::format(fmt::runtime(FlawRows::rowOf(flaw).effect), fmt::arg("sender", isSentByManaged ? "C#" : "C"),
                     fmt::arg("receiver", isSentByManaged ? "C" : "C#"));
}

std::string_view spellConvention(abi::Convention convention) {
  switch (convention) {
    case abi::Convention::Cdecl: return "Cdecl";
    case abi::Convention::StdCall: return "StdCall";
    case abi::Convention::FastCall: return "FastCall";
    case abi::Convention::ThisCall: return "ThisCall";
    case abi::Convention::Other: break;
  }
  return {};
}

std::string wordPlaces(const SlotVerdict& slot, const CallSides& call) {
  const Target target = call.platform.target;
  std::string text = fmt::format("is {}, which C# has in {} and C in {}", spellOurs(slot, call),
                                 abi::describe(call.travels.ourTravel(slot.slot).placement, target),
                                 abi::describe(call.travels.theirTravel(slot.slot).placement, target));
  if (const Assumption* cause = causeOfPlace(slot)) return fmt::format("{} ({})", text, cause->message);
  const bool isOursStruct = slot.ours->value.kind == PassedKind::Struct;
  if (slot.theirs == nullptr || isOursStruct == (slot.theirs->record != nullptr)) return text;
  return fmt::format("{} (C has {}, and a struct does not travel as the number in it does)", text,
                     slot.theirs->spelling);
}

std::string wordSides(const SlotVerdict& slot, const CallSides& call) {
  const std::string ours = spellOurs(slot, call);
  switch (*slot.value.flaw) {
    case Flaw::Elsewhere:
    case Flaw::VariadicElsewhere: return wordPlaces(slot, call);
    case Flaw::VariadicSingle:
    case Flaw::VariadicDouble: return fmt::format("is a {} among the variadic arguments", ours);
    case Flaw::FreesBorrowed: return fmt::format("is {}, but C only lends its {}", ours, slot.theirs->spelling);
    case Flaw::FreesBorrowedField:
      return fmt::format("is {}, but C only lends the text of its field {}", ours,
                         sourceNameOfField(slot.borrowedField->decl->name));
    case Flaw::Refused:
      return fmt::format("is {}, which the runtime refuses: {}", ours, toString(*slot.ours->value.refusal));
    case Flaw::ComResultRefused: return fmt::format("is {}, which needs converting", ours);
    case Flaw::ObjectInBrowserCallback: return fmt::format("is {}", ours);
    case Flaw::WrongStruct: {
      const Comparison& comparison = *slot.structAnswer.comparison;
      const std::string cause =
          slot.structAnswer.isReported ? "" : fmt::format(" ({})", comparison.differences.front().message);
      return fmt::format("is {}, and {} does not match {}{}", ours, shortName(*comparison.type->type),
                         comparison.record->name.empty() ? slot.value.reached->spelling : comparison.record->name,
                         cause);
    }
    default:
      return fmt::format("is {}{}, but C has {}{}", ours, gloss(outlineOf(slot.ours->value)), slot.theirs->spelling,
                         gloss(outlineOf(*slot.theirs)));
  }
}

constexpr std::string_view kAvoidVariadics = "call a C function with fixed parameters, which may wrap this one";

/// Gives the advice for the flaws that no edit removes.
std::string adviceOn(const SlotVerdict& slot) {
  if (slot.value.flaw == Flaw::NumbersForBytes)
    return "if that is meant, declare it as nint or byte*, or pass the bytes of a span";
  if (slot.value.flaw == Flaw::Refused) return "see what 'clrlayout check' suggests for it";
  if (slot.value.flaw == Flaw::ComResultRefused) return "give the struct only blittable fields, such as int for bool";
  if (slot.value.flaw == Flaw::ObjectInBrowserCallback)
    return "declare it as a pointer, and convert it in the callback";
  if (FlawRows::rowOf(*slot.value.flaw).kind == CallDifference::Kind::Variadic) return std::string(kAvoidVariadics);
  const Assumption* cause = slot.value.flaw == Flaw::Elsewhere ? causeOfPlace(slot) : nullptr;
  return cause != nullptr ? fmt::format("give {} the very fields that C has", shortName(*cause->usedIn->type)) : "";
}

std::string_view wordObstacle(engine::PassedValue::Obstacle obstacle) {
  using enum engine::PassedValue::Obstacle;
  switch (obstacle) {
    case CustomMarshaller: return "has a custom marshaller";
    case UnknownType: return "has a type that is not in the inputs";
    case NoLayout: return "has a type whose native layout is not known";
    case Refused: return "is refused by the runtime";
    case UnknownConversion: return "is converted in a way that is not modelled";
  }
  return {};
}

CallDifference placedAt(const SlotVerdict& slot, const CallSides& call, CallDifference difference) {
  difference.parameter = parameterNameOf(slot, call);
  const NativeParameter* declared = slot.ours->declared;
  difference.location = declared != nullptr ? declared->location : SourceLocation();
  return difference;
}

}  // namespace

std::string subjectOf(const SlotVerdict& slot, const CallSides& call) {
  if (isDeclaredResult(slot, call)) return "the result";
  return fmt::format("parameter {}", parameterNameOf(slot, call));
}

const Assumption* causeOfPlace(const SlotVerdict& slot) {
  const Comparison* comparison = slot.structAnswer.comparison;
  return comparison != nullptr && !comparison->assumptions.empty() ? &comparison->assumptions.front() : nullptr;
}

CallDifference wordFlaw(Flaw flaw, const CallSides& call, CallRemedy remedy) {
  const FlawRow& row = FlawRows::rowOf(flaw);
  CallDifference difference{.kind = row.kind, .severity = severityOf(flaw), .remedy = std::move(remedy)};
  std::string sides = "it has __arglist";
  if (flaw == Flaw::ParameterCount) {
    const std::size_t count = call.ours.parameters.size();
    const bool hasResult = !call.signature.preservesSig && !call.signature.result.type->is(Primitive::Void);
    std::string_view hidden = count != call.signature.parameters.size() ? " with what the marshaler adds" : "";
    if (hasResult) hidden = " with what the marshaler adds, the last for its result since PreserveSig is off";
    sides = fmt::format("it has {} parameter{}{}, but C has {}{}", count, count == 1 ? "" : "s", hidden,
                        call.theirs.isVariadic ? "at least " : "", call.theirs.parameters.size());
    difference.facts = fmt::format("{}:{}", count, call.theirs.parameters.size());
  } else if (flaw == Flaw::Convention) {
    const std::string_view ours = spellConvention(*call.travels.wrongConvention);
    const std::string_view theirs = spellConvention(call.travels.theirs.convention);
    sides = fmt::format("its calling convention is {}, but C's is {}", ours, theirs);
    difference.facts = fmt::format("{}:{}", ours, theirs);
  } else if (flaw == Flaw::NeedsMarshaler && call.signature.setsLastError) {
    sides = "it has SetLastError = true";
    difference.fix = "remove that, and call Marshal.GetLastSystemError right after the call, or use LibraryImport";
  } else if (flaw == Flaw::NeedsMarshaler && !call.signature.preservesSig) {
    sides = "it has PreserveSig = false";
    difference.fix = "remove that, return the HRESULT as an int, and pass it to Marshal.ThrowExceptionForHR";
  } else if (flaw == Flaw::VariadicWithoutBuffer) {
    sides = "C has a variadic function";
    difference.fix = kAvoidVariadics;
  } else if (flaw == Flaw::ArgListRefused || flaw == Flaw::NeedsMarshaler) {
    difference.fix = kAvoidVariadics;
  }
  difference.message = fmt::format("{}, {}", sides, effectOf(flaw, call.caller == engine::Caller::Managed));
  return difference;
}

CallDifference wordFlaw(const SlotVerdict& slot, const CallSides& call, CallRemedy remedy) {
  const Flaw flaw = *slot.value.flaw;
  const FlawRow& row = FlawRows::rowOf(flaw);
  const engine::PassedValue& value = slot.ours->value;
  CallDifference difference{
      .kind = row.kind,
      .severity = severityOf(flaw),
      .message = fmt::format("{} {}, {}", subjectOf(slot, call), wordSides(slot, call),
                             effectOf(flaw, call.isSentByManaged(slot.slot))),
      .fix = adviceOn(slot),
      .facts = fmt::format("{}:{}", factsOf(outlineOf(value)), slot.theirs ? factsOf(outlineOf(*slot.theirs)) : "..."),
      .remedy = std::move(remedy)};
  if (flaw == Flaw::WrongStruct) {
    difference.isRepeated = slot.structAnswer.isReported;
    difference.wrongType = value.type->type;
  }
  return placedAt(slot, call, std::move(difference));
}

CallDifference wordCallbackFlaw(CallDifference inner, const SlotVerdict& slot, const CallSides& call) {
  const TypeRef& callback = *slot.ours->value.declared;
  // `check` must be able to tell a refused parameter at any depth.
  if (inner.kind != CallDifference::Kind::Refused || inner.parameter.empty())
    inner.kind = CallDifference::Kind::Callback;
  inner.message = fmt::format("{} is {}, which does not match {}: {}", subjectOf(slot, call), shortName(callback),
                              slot.value.reached->spelling, inner.message);
  inner.facts = fmt::format("{}({})", inner.parameter, inner.facts);
  return placedAt(slot, call, std::move(inner));
}

Assumption wordLeniency(const SlotVerdict& slot, const CallSides& call) {
  const Leniency rule = *slot.value.leniency;
  const std::string subject = subjectOf(slot, call);
  if (rule == Leniency::FreedByMarshaler) {
    return {rule, nullptr,
            fmt::format("the marshaler frees {}, so C must allocate it for the caller to free", subject)};
  }
  return {rule, nullptr,
          fmt::format("{} is {}, and stands for {}", subject, spellOurs(slot, call), slot.theirs->spelling)};
}

std::string whyNotJudged(const SlotVerdict& slot, const CallSides& call) {
  const engine::PassedValue& value = slot.ours->value;
  if (value.obstacle) {
    return fmt::format("{} {}{}", subjectOf(slot, call), wordObstacle(*value.obstacle),
                       value.refusal ? ": " + toString(*value.refusal) : "");
  }
  if (slot.value.next == ValueVerdict::Next::SkipUncertain) {
    return fmt::format("the C type of {} is uncertain: {}", subjectOf(slot, call), slot.value.reached->whyUncertain);
  }
  const Comparison* comparison = slot.structAnswer.comparison;
  if (slot.value.next != ValueVerdict::Next::CompareStruct) return {};
  if (comparison != nullptr && comparison->verdict != Verdict::Skipped) return {};
  return fmt::format("{}, of {}, was not compared with {}{}", shortName(*value.declared), subjectOf(slot, call),
                     slot.value.reached->spelling, comparison != nullptr ? ": " + comparison->reason : "");
}

std::string whyNotJudged(const CallVerdict& verdict, const CallSides& call) {
  if (!verdict.doubt) {
    const abi::Doubt doubt = call.travels.doubt();
    if (doubt == abi::Doubt::None) return {};
    return fmt::format("it is not known where its values travel, because {}", abi::describe(doubt));
  }
  switch (*verdict.doubt) {
    case CallDoubt::UnknownOptions: return "one of its options is a constant that is not in the inputs";
    case CallDoubt::NoPrototype: return "C declares the function without its parameters";
    case CallDoubt::UnknownArguments: return "each call decides what __arglist passes for C's own parameters";
    case CallDoubt::PaddedRegisters:
      return "some variadic arguments may only fill registers, to move the rest to the stack";
    case CallDoubt::OwnVariadicBuffer:
      return "WebAssembly takes its last parameter for the address of the variadic arguments, which may be meant";
    case CallDoubt::UnsettledArgList: return "what this runtime does with __arglist is not modelled";
    case CallDoubt::UnsettledPreserveSig: return "this runtime may ignore PreserveSig = false, as Mono does";
    case CallDoubt::NoBuiltInCom:
      return familyOf(call.platform) == RuntimeFamily::NativeAot ? "NativeAOT has no built-in COM"
                                                                 : "IL2CPP's COM is not modelled";
  }
  return {};
}

std::string whyCallbackNotJudged(const SlotVerdict& slot, const CallSides& call, std::string_view reason) {
  return fmt::format("the callback of {} was skipped: {}", subjectOf(slot, call), reason);
}

std::string spellParameterType(const TypeRef& type, RefKind refKind) {
  if (type.kind != TypeRef::Kind::ByRef) return shortName(type);
  return fmt::format("{} {}", spellRefKind(refKind), shortName(type.element()));
}

std::string spellParameters(const CFunction& function) {
  std::string text;
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    const std::string& type = function.parameters[i]->spelling;
    const std::string& name = function.parameterNames[i];
    text += fmt::format("{}{}{}{}", i > 0 ? ", " : "", type, name.empty() || type.ends_with('*') ? "" : " ", name);
  }
  return fmt::format("({}{})", text, function.isVariadic ? ", ..." : "");
}

}  // namespace clrlayout::native
