#pragma once

#include "layout/repair/calls/signature_editor.h"

/// Finds the code that may no longer compile once a signature has changed. It goes by names, and so errs on the side
/// of listing a place.
namespace clrlayout::repair {

/// Adds the callers that may have to follow a change to the editor's `affectedUses`.
void noteCallers(SignatureEditor& editor, const native::SignatureChange& change);

}  // namespace clrlayout::repair
