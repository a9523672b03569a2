#pragma once

#include "layout/native/compare/comparison.h"
#include "layout/report/formats/terminal.h"

namespace clrlayout::report {

/// Lists a few fields of both sides, from two before the difference on. A side that lacks the field at fault, as C#
/// does where a field is missing, starts from that field's offset instead.
void writeBothSides(Terminal& terminal, const native::Comparison& comparison, const native::Difference& cause);

}  // namespace clrlayout::report
