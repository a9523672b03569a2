#pragma once

#include <map>
#include <vector>

#include "layout/support/text_edit.h"

namespace clrlayout::optimize {

/// Edits to several files, no two of which overlap.
class EditSet {
 public:
  /// An edit is known by its file and the offset at which it begins.
  using Key = std::pair<const SourceFile*, std::size_t>;

  /// Returns false if the edit overlaps another, as when a nested type stands among the fields of its outer one. An
  /// edit that is here already is accepted, since two projects can share a file.
  bool add(const SourceFile* file, TextEdit edit);
  void remove(const Key& key) { edits_.erase(key); }

  /// Groups the edits by file, and sorts the files by path.
  std::vector<EditedFile> files() const;

 private:
  std::map<Key, TextEdit> edits_;
};

}  // namespace clrlayout::optimize
