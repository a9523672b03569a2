#pragma once

#include "layout/workspace/snapshot.h"

/// What `check` and `diff` make of inputs that declare no struct or class.
namespace clrlayout::baseline {

/// Throws InputError if the snapshot has no types because the inputs hold no code, or none that can be read. Code that
/// merely declares no struct or class is fine: it can still have P/Invokes, or have lost a pinned type.
void requireCode(const Snapshot& snapshot);

/// Tells whether the inputs are loose files without a struct or class. A build runs the gate on every project, whatever
/// it holds, but files that someone names and that give nothing to check are more likely the wrong files.
bool isLooseWithoutTypes(const Snapshot& snapshot);

}  // namespace clrlayout::baseline
