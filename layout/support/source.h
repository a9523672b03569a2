#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace clrlayout {

enum class Encoding : std::uint8_t {
  Utf8,
  Utf8WithBom,
  Utf16LittleEndian,
  Utf16BigEndian,
  Utf32LittleEndian,
  Utf32BigEndian
};

/// An input file. Names in the model are views of `text`, so the file must outlive them.
struct SourceFile {
  /// The path as the user would write it, in UTF-8 and with forward slashes.
  std::string path;
  /// The text in UTF-8 without a BOM. It is not validated, so that a comment in a legacy code page does no harm.
  /// An assembly has no text.
  std::string text;
  Encoding encoding = Encoding::Utf8;
  /// The first call of `positionOf` fills this, since most files never need a line number.
  mutable std::vector<std::uint32_t> lineStarts;
};

/// A range of a file's text, the file as a whole, or (without a file) nowhere.
struct SourceLocation {
  static constexpr std::uint32_t kWholeFile = UINT32_MAX;

  const SourceFile* file = nullptr;
  std::uint32_t offset = kWholeFile;
  /// How many bytes the range covers. It is 0 where only the start is known.
  std::uint32_t length = 0;

  bool hasLine() const { return file != nullptr && offset != kWholeFile; }
  bool operator==(const SourceLocation&) const = default;
};

struct SourcePosition {
  /// Both count from 1. Columns count UTF-16 code units, as the C# compiler and SARIF do.
  int line = 0;
  int column = 0;
  /// The whole line without its end, and the part of it before the location.
  std::string_view lineText;
  std::string_view before;
};

/// Gives all zeros for a location that has no line.
SourcePosition positionOf(SourceLocation location);

/// Gives `file:line:column`, the file alone, or nothing.
std::string toString(SourceLocation location);

}  // namespace clrlayout
