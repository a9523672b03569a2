#pragma once

#include <cstdint>

namespace clrlayout {

/// Stands in `MarshalAs::safeArraySubType` for a constant that cannot be evaluated. It is OLE's VT_ILLEGAL, which no
/// array can have.
inline constexpr std::uint16_t kUnknownVarEnum = 0xFFFF;

}  // namespace clrlayout
