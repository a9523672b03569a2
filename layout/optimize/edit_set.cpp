#include "layout/optimize/edit_set.h"

#include <algorithm>

namespace clrlayout::optimize {

bool EditSet::add(const SourceFile* file, TextEdit edit) {
  const Key key{file, edit.begin};
  const auto next = edits_.lower_bound(key);
  if (next != edits_.end() && next->first.first == file && next->second.begin < edit.end) {
    return next->second.begin == edit.begin && next->second.text == edit.text;
  }
  if (next != edits_.begin()) {
    const auto& [previousKey, previous] = *std::prev(next);
    if (previousKey.first == file && previous.end > edit.begin) return false;
  }
  edits_.emplace(key, std::move(edit));
  return true;
}

std::vector<EditedFile> EditSet::files() const {
  std::vector<EditedFile> files;
  for (const auto& [key, edit] : edits_) {
    if (files.empty() || files.back().file != key.first) files.push_back({key.first});
    files.back().edits.push_back(edit);
  }
  std::ranges::sort(files, {}, [](const EditedFile& edited) { return std::string_view(edited.file->path); });
  return files;
}

}  // namespace clrlayout::optimize
