#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace clrlayout {

enum class Encoding : std::uint8_t { Utf8, Utf8WithBom, Utf16LittleEndian, Utf16BigEndian };

/// An input file. Names in the model are views of `text`, so it outlives them.
struct SourceFile {
  /// As the user would write it: UTF-8, with forward slashes.
  std::string path;
  /// UTF-8 without a BOM, not validated. Empty for a binary file.
  std::string text;
  Encoding encoding = Encoding::Utf8;
  /// Filled by the first `positionOf`, since most files never need a line number.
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

/// All zero for a location that has no line.
SourcePosition positionOf(SourceLocation location);

/// `file:line:column`, the file alone, or nothing.
std::string toString(SourceLocation location);

}  // namespace clrlayout
