#include "layout/io/edited_files.h"

#include <fmt/core.h>

#include "layout/io/encoding.h"
#include "layout/io/file_system.h"
#include "layout/io/sink.h"
#include "layout/support/input_error.h"
#include "layout/support/limits.h"

namespace clrlayout::io {

void saveEdits(std::span<const EditedFile> files) {
  for (const EditedFile& edited : files) {
    const SourceFile& file = *edited.file;
    if (disk().readBytes(file.path, limits::kTextFileBytes) != encodeText(file.text, file.encoding)) {
      throw InputError(fmt::format("{} has changed since it was read, so nothing was written", file.path));
    }
    using std::filesystem::perms;
    if ((std::filesystem::status(toPath(file.path)).permissions() & perms::owner_write) == perms::none) {
      throw InputError(fmt::format("{} is read-only, so nothing was written", file.path));
    }
  }
  for (const EditedFile& edited : files)
    replaceFile(edited.file->path, encodeText(edited.newText(), edited.file->encoding));
}

}  // namespace clrlayout::io
