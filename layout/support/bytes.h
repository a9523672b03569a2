#pragma once

#include <cstdint>

namespace clrlayout {

/// A size, offset or alignment. Wide enough that sums of the runtime's 32-bit sizes cannot overflow.
using Bytes = std::int64_t;

constexpr Bytes roundUp(Bytes value, Bytes multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

}  // namespace clrlayout
