#pragma once

#include <span>

#include "layout/model/layouts/type_layout.h"

namespace clrlayout::engine {

/// What a C-style layout continues from, and what its type declares.
struct CStyleRequest {
  LayoutKind kind = LayoutKind::Sequential;
  /// The base class's share.
  Bytes start = 0;
  Bytes baseAlignment = 1;
  Bytes pack = 1;
  /// 0 when not given.
  Bytes declaredSize = 0;
};

struct CStyleExtent {
  /// May be 0.
  Bytes size = 0;
  Bytes alignment = 1;
};

/// Places fields as a C compiler would, in managed or in native memory: one after another, each aligned to at most
/// Pack, or else where FieldOffset says. The size is rounded up to the alignment unless Size is given.
/// Lowers each field's `alignment` to Pack.
CStyleExtent placeCStyle(std::span<FieldLayout> fields, const CStyleRequest& request);

}  // namespace clrlayout::engine
