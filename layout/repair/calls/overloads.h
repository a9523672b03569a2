#pragma once

#include "layout/repair/calls/signature_editor.h"

namespace clrlayout::repair {

/// Declines if the fixes of the editor's method would give it the parameters of another overload.
void checkOverloads(SignatureEditor& editor);

}  // namespace clrlayout::repair
