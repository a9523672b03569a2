#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "layout/engine/calls/passed_value.h"

namespace clrlayout::native {

/// A parameter of a C function by its index, or its result.
using Slot = std::size_t;
inline constexpr Slot kResultSlot = SIZE_MAX;

/// A change to a signature that removes one difference. It is put into words once all targets are known.
struct CallRemedy {
  enum class Kind : std::uint8_t {
    /// The difference has its `fix` already, or has none.
    None,
    /// The pointers stay, and the value at their end becomes what C has there.
    RetypeEnd,
    /// The whole type follows from C's.
    Redeclare,
    /// The parameters become those of C.
    MatchParameters,
  };

  Kind kind = Kind::None;
  /// Leads to the C type on any target, through the callbacks on the way. For MatchParameters it ends at the function.
  std::vector<Slot> route;
  /// The value as it is now, and the type and keyword with which it is declared.
  engine::PassedValue value;
  const TypeRef* type = nullptr;
  RefKind refKind = RefKind::None;
  bool isResult = false;
  /// The declaration can have `ref` and `[MarshalAs]`.
  bool isMarshaled = true;
  /// The innermost callback on the way, which is what must change.
  const TypeRef* callback = nullptr;
  /// The value within that callback, such as "parameter size". It is empty for the callback as a whole.
  std::string subject;
};

}  // namespace clrlayout::native
