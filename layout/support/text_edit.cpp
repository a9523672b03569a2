#include "layout/support/text_edit.h"

#include "layout/support/invariant.h"

namespace clrlayout {

std::string EditedFile::newText() const {
  std::string text;
  std::size_t copied = 0;
  for (const TextEdit& edit : edits) {
    invariant(copied <= edit.begin && edit.begin <= edit.end && edit.end <= file->text.size(),
              "edits are in order, apart, and inside their file");
    text.append(file->text, copied, edit.begin - copied).append(edit.text);
    copied = edit.end;
  }
  return text.append(file->text, copied);
}

}  // namespace clrlayout
