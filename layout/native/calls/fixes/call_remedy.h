#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "layout/engine/calls/passed_value.h"
#include "layout/native/calls/fixes/signature_change.h"
#include "layout/native/clang/records.h"

namespace clrlayout::native {

/// What one target knows of the way to remove a difference. It is settled into a change once all targets are known.
struct CallRemedy {
  enum class Kind : std::uint8_t {
    None,
    /// `change` needs nothing from other targets.
    Ready,
    /// The value gets the type or the MarshalAs that follows from C's type.
    Retype,
    /// The text, array or class gives way to its address, so that the marshaler does not free it.
    Unborrow,
    /// The parameters become those of C.
    MatchParameters,
    /// A managed function pointer becomes an unmanaged one.
    MakeUnmanaged,
    /// The methods of `change` that are new get the signatures of `functions`.
    OrderMethods,
  };

  /// A callback through which the way to the difference leads.
  struct Step {
    /// Its place among the parameters of C, and among the declared ones.
    Slot theirs = kResultSlot;
    Slot ours = kResultSlot;
    const TypeRef* callback = nullptr;
    /// What C has in its place, and what C# calls that place.
    const CType* nativeType = nullptr;
    std::string name;
    /// It is the compared field itself, and so no part of the C function.
    bool isField = false;
  };

  Kind kind = Kind::None;
  /// The outermost comes first.
  std::vector<Step> steps;
  /// The place of the value among the parameters of the innermost C function.
  Slot nativeSlot = kResultSlot;
  engine::PassedValue value;
  std::optional<engine::PassedValue> wrapped;
  /// The value within the innermost callback, such as "parameter size". It is empty for the callback as a whole.
  std::string subject;
  /// This says, for each parameter that the marshaler passes after any `this`, how well it suits each of C's.
  std::vector<std::vector<int>> fits;
  std::vector<const CFunction*> functions;

  /// Its kind is None until it is settled, and where the difference is left to a person.
  SignatureChange change;
  /// Says why it is left to a person, in a clause that follows "because".
  std::string whyNot;
  /// What that person might do, if it follows from C's types.
  std::string advice;

  /// Gives the innermost callback on the way, if there is one.
  const TypeRef* callback() const { return steps.empty() ? nullptr : steps.back().callback; }
};

}  // namespace clrlayout::native
