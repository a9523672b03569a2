#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "layout/metadata/assembly.h"
#include "layout/metadata/debug/checksum.h"
#include "layout/metadata/image/file_bytes.h"

namespace clrlayout::metadata {

/// A file that was compiled, or that a `#line` or `#pragma checksum` in such a file names.
struct PdbDocument {
  /// The path on the machine that built it, or what PathMap made of that, with forward slashes.
  std::string path;
  Checksum checksum;
  /// Where the PDB holds the text itself, as it does for all that source generators write.
  std::optional<Extent> embeddedText;
};

/// What a portable PDB says about the compilation that made it.
struct PortablePdb {
  std::unique_ptr<const FileBytes> file;
  std::vector<PdbDocument> documents;
  /// The compiler's options, such as "define" and "language-version". Compilers before .NET 5 wrote none.
  std::map<std::string, std::string, std::less<>> options;
  /// The module version id of each referenced assembly, by its file name in lower case.
  std::map<std::string, std::string> references;

  /// Gives the bytes of a document that is embedded. Throws InputError if they are corrupt.
  std::string bytesOf(const PdbDocument& document) const;
};

/// Reads the PDB that is embedded in an assembly, or else the one at `path` if it was made with that very assembly.
/// Gives nothing if there is none, or if it is in the Windows format. Throws InputError if it is corrupt.
std::optional<PortablePdb> readPdbOf(const Image& image, const io::FileSystem& files, const std::string& path);

/// Gives the 16 bytes by which each compilation of an assembly differs from every other.
std::string moduleVersionIdOf(const Image& image);

}  // namespace clrlayout::metadata
