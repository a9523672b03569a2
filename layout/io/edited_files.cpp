#include "layout/io/edited_files.h"

#include <fmt/core.h>

#include "layout/io/encoding.h"
#include "layout/io/file_handle.h"
#include "layout/io/file_system.h"
#include "layout/support/input_error.h"
#include "layout/support/limits.h"

namespace clrlayout::io {

std::vector<FileUpdate> updatesFor(std::span<const EditedFile> files) {
  std::vector<FileUpdate> updates;
  for (const EditedFile& edited : files) {
    const SourceFile& file = *edited.file;
    // A pipe cannot be read a second time, so this comes first.
    if (!disk().isFile(file.path)) failToWrite(file.path, "it is not a regular file");
    if (disk().readBytes(file.path, limits::kTextFileBytes) != encodeText(file.text, file.encoding)) {
      throw InputError(fmt::format("{} has changed since it was read, so nothing was written", file.path));
    }
    updates.push_back({file.path, {encodeText(edited.newText(), file.encoding)}});
  }
  return updates;
}

void saveEdits(std::span<const EditedFile> files) {
  updateFiles(updatesFor(files));
}

}  // namespace clrlayout::io
