#pragma once

#include <optional>
#include <vector>

#include "layout/native/calls/struct_verdicts.h"
#include "layout/native/calls/travels.h"
#include "layout/native/calls/value_rules.h"

namespace clrlayout::native {

/// What was found about one parameter or the result.
struct SlotVerdict {
  Slot slot = kResultSlot;
  const engine::PassedParameter* ours = nullptr;
  /// This is null for a variadic argument.
  const CType* theirs = nullptr;
  ValueVerdict value;
  /// This is set where `value.next` asked for the comparison of a struct.
  StructVerdicts::Answer structAnswer;
  /// This goes with FreesBorrowedField.
  const FieldLayout* borrowedField = nullptr;
};

/// Why a call as a whole cannot be judged.
enum class CallDoubt : std::uint8_t {
  UnknownOptions,
  NoPrototype,
  UnknownArguments,
  PaddedRegisters,
  OwnVariadicBuffer,
  UnsettledArgList,
  UnsettledPreserveSig,
  NoBuiltInCom,
};

/// What was found about a call, without any words. The callbacks that it passes have yet to be compared.
struct CallVerdict {
  /// The flaws of the function as a whole.
  std::vector<Flaw> flaws;
  /// The result and then the parameters. There are no parameters if their counts differ.
  std::vector<SlotVerdict> slots;
  std::optional<CallDoubt> doubt;
};

/// The two sides of one call.
struct CallSides {
  const Signature& signature;
  const engine::PassedCall& ours;
  const CFunction& theirs;
  const Travels& travels;
  engine::Caller caller;
  Platform platform;
  /// The signature is surely used in this direction, by a marshaler whose refusals are known.
  bool knowsRefusals = false;
  bool isBuiltInCom = false;

  bool isSentByManaged(Slot slot) const { return (slot == kResultSlot) == (caller == engine::Caller::Native); }
};

CallVerdict judgeCall(const CallSides& call, StructVerdicts& structs, Engine& engine);

}  // namespace clrlayout::native
