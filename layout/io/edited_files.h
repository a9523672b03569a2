#pragma once

#include <span>

#include "layout/io/file_transaction.h"
#include "layout/support/text_edit.h"

namespace clrlayout::io {

/// Gives the new content of each file, in the encoding that it had. Throws InputError for a file that has changed
/// since it was read.
std::vector<FileUpdate> updatesFor(std::span<const EditedFile> files);

/// Saves edits, each file in the encoding that it had. Either every file changes, or none does and InputError says
/// why. A file that has changed since it was read is one such reason.
void saveEdits(std::span<const EditedFile> files);

}  // namespace clrlayout::io
