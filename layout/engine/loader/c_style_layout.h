#pragma once

#include <algorithm>
#include <span>

#include "layout/model/layouts/type_layout.h"

namespace clrlayout::engine {

/// Tells how a size follows from the end of the last field: it is raised to `least`, and then rounded up.
struct SizeRounding {
  Bytes least = 0;
  Bytes multiple = 1;

  constexpr Bytes sizeFor(Bytes end) const { return roundUp(std::max(end, least), multiple); }
  bool operator==(const SizeRounding&) const = default;
};

/// No field is aligned to more than this, so as a Pack it limits nothing.
inline constexpr Bytes kUnlimitedPack = 128;

/// What a C-style layout continues from, and what its type declares.
struct CStyleRequest {
  LayoutKind kind = LayoutKind::Sequential;
  /// The number of bytes that the base class takes.
  Bytes start = 0;
  Bytes baseAlignment = 1;
  /// These two are as `[StructLayout]` gives them, and 0 where it does not.
  Bytes pack = 0;
  Bytes declaredSize = 0;

  /// Gives the alignment that Pack leaves of a natural one.
  Bytes packed(Bytes alignment) const { return std::min(alignment, pack != 0 ? pack : kUnlimitedPack); }
};

struct CStyleExtent {
  /// This is 0 for a type without fields.
  Bytes size = 0;
  Bytes alignment = 1;
};

/// Places fields as a C compiler would, in managed or in native memory. It sets each field's offset, and lowers its
/// alignment to Pack.
CStyleExtent placeCStyle(std::span<FieldLayout> fields, const CStyleRequest& request);

/// Gives the rounding with which `placeCStyle` ends.
SizeRounding cStyleRounding(const CStyleRequest& request, Bytes alignment);

}  // namespace clrlayout::engine
