#pragma once

#include "layout/model/layouts/type_layout.h"
#include "tests/unit/mutation/declarations.h"

namespace clrlayout::mutation {

/// What a pair is written for.
struct Setting {
  /// The pair is right on this target. Elsewhere its fillers, bit-fields and explicit offsets may make it wrong.
  Target home = Target::LinuxX64;
  LayoutView view = LayoutView::Marshaled;
  bool allowsRenaming = true;
};

/// Makes a C struct, and one of the many bindings that a person might write for it.
Pair randomPair(Random& random, const Setting& setting);

}  // namespace clrlayout::mutation
