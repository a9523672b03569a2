#pragma once

#include <cstdint>
#include <string>

#include "layout/support/source.h"

namespace clrlayout::metadata {

/// The hash that a PDB keeps of a file's bytes.
struct Checksum {
  enum class Algorithm : std::uint8_t { Unknown, Md5, Sha1, Sha256 };

  Algorithm algorithm = Algorithm::Unknown;
  std::string bytes;

  /// Tells whether this is the hash of a file. A checkout on another system may have changed its line ends, and an
  /// editor its byte order mark. Neither changes what it declares, so those forms count too.
  bool isOf(const SourceFile& file) const;
};

}  // namespace clrlayout::metadata
