#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "layout/model/source.h"

namespace clrlayout::optimize {

/// `text` takes the place of the bytes [begin, end).
struct Edit {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;
};

struct EditedFile {
  const SourceFile* file = nullptr;
  /// In order, and apart from one another.
  std::vector<Edit> edits;

  std::string newText() const;
};

/// Replaces each file in one step. Before it touches any, it throws InputError if one has changed since it was read
/// or is read-only.
void writeFiles(const std::vector<EditedFile>& files);

}  // namespace clrlayout::optimize
