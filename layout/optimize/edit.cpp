#include "layout/optimize/edit.h"

#include <fmt/core.h>

#include "layout/io/files.h"
#include "layout/io/sink.h"
#include "layout/model/diagnostic.h"
#include "layout/model/limits.h"

namespace clrlayout::optimize {

std::string EditedFile::newText() const {
  std::string text;
  std::size_t copied = 0;
  for (const Edit& edit : edits) {
    text.append(file->text, copied, edit.begin - copied).append(edit.text);
    copied = edit.end;
  }
  return text.append(file->text, copied);
}

void writeFiles(const std::vector<EditedFile>& files) {
  for (const EditedFile& edited : files) {
    const SourceFile& file = *edited.file;
    if (io::readBytes(file.path, limits::kTextFileBytes) != io::encodeText(file.text, file.encoding)) {
      throw InputError(fmt::format("{} has changed since it was read, so nothing was written", file.path));
    }
    using std::filesystem::perms;
    if ((std::filesystem::status(io::toPath(file.path)).permissions() & perms::owner_write) == perms::none) {
      throw InputError(fmt::format("{} is read-only, so nothing was written", file.path));
    }
  }
  for (const EditedFile& edited : files) {
    io::replaceFile(edited.file->path, io::encodeText(edited.newText(), edited.file->encoding));
  }
}

}  // namespace clrlayout::optimize
