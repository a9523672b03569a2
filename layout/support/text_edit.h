#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "layout/support/source.h"

namespace clrlayout {

/// `text` takes the place of the bytes [begin, end) of a file's text.
struct TextEdit {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;
};

/// A file, and the edits to make in it.
struct EditedFile {
  const SourceFile* file = nullptr;
  /// These are in order and do not overlap.
  std::vector<TextEdit> edits;

  std::string newText() const;
};

}  // namespace clrlayout
