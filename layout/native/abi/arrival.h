#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "layout/native/abi/call_plan.h"

namespace clrlayout::native::abi {

/// One side's idea of a value. The caller sends the parameters, and the callee sends the result.
struct Travel {
  const Value& value;
  const Placement& placement;
};

enum class Arrival : std::uint8_t {
  /// Each byte that the receiver reads is the sender's byte of that offset. The sender may have more.
  Whole,
  /// The receiver reads an integer of at most 32 bits, to which the sender has extended a narrower one. Or it reads
  /// `st0`, which holds numbers of every width alike, at another width.
  Extended,
  /// One side has a pointer just where the other has the hidden address of a copy.
  AsAddress,
  /// The sender's bytes are where the receiver looks, but it reads more than there are.
  Short,
  /// The receiver looks in another place.
  Elsewhere,
};

/// Tells what the receiver gets. Only places count: whether the two sides mean the same by the bytes is not asked.
/// A receiver of `void` gets it Whole, unless the sender writes through an address that it was not given.
Arrival arrivalOf(Travel sent, Travel received);

/// Gives "xmm0", "rdi and xmm0", "stack+8", "i64 argument 2", "memory at the address in rcx" or "nowhere".
std::string describe(const Placement& placement, Target target);

/// Gives a clause that can follow "because", such as "compilers differ on how an empty struct travels".
std::string_view describe(Doubt doubt);

}  // namespace clrlayout::native::abi
