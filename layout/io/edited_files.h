#pragma once

#include <span>

#include "layout/support/text_edit.h"

namespace clrlayout::io {

/// Saves edits, each file in the encoding that it had. Either every file changes, or none does and InputError says
/// why. A file that has changed since it was read is one such reason.
void saveEdits(std::span<const EditedFile> files);

}  // namespace clrlayout::io
