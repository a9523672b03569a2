#pragma once

#include "layout/metadata/image/file_bytes.h"

namespace clrlayout::metadata {

/// The streams that a metadata root names (ECMA-335 II.24.2). An assembly has such a root, and a portable PDB is one.
struct Streams {
  Extent tables;
  Extent strings;
  Extent blobs;
  Extent guids;
  /// Only a PDB has this one.
  Extent pdb;
  bool hasOnlyWideIndexes = false;
};

/// Throws InputError unless `metadata` starts with a root that names tables.
Streams readStreams(const FileBytes& file, Extent metadata);

}  // namespace clrlayout::metadata
