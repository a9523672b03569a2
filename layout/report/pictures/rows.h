#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "layout/model/layouts/type_layout.h"

namespace clrlayout::report {

/// One stretch of an object's bytes. Text, Markdown, SVG and HTML all draw a type from its rows.
///
/// `struct S { byte a; Point p; }`, opened one level down, has these:
///
///     kind      offset  size  depth  name
///     Field          0     1      0  a
///     Padding        1     3      0  padding
///     Field          4     8      0  p
///     Field          4     4      1  X
///     Field          8     4      1  Y
struct Row {
  enum class Kind : std::uint8_t {
    /// The object header, the type pointer and lengths. Those before the instance data have negative offsets.
    Header,
    Field,
    /// The elements of an array or string, or those after the first of an inline array.
    Elements,
    /// A hole, or the heap's rounding.
    Padding,
    /// The start of a cache line, which has no size.
    CacheLine,
  };

  Kind kind = Kind::Field;
  Bytes offset = 0;
  Bytes size = 0;
  /// How many nested structs hold the row.
  int depth = 0;
  std::string type;
  /// A field's name as the user wrote it, or what the bytes are.
  std::string name;
  /// Why the bytes are there, or what else there is to know about them: "aligns Count to 4", "from Base", "overlaps
  /// All".
  std::string note;
  /// This is null for other kinds of row, and for a field from a baseline or from C.
  const FieldLayout* field = nullptr;
  /// The run of overlapping fields that the row belongs to. `unionSize` is 0 where there is none.
  Bytes unionOffset = 0;
  Bytes unionSize = 0;
};

/// Lists a type's rows by offset, with nested structs opened `depth` levels down. The type must have been laid out.
/// The managed view of anything but a value type is that of the whole heap object.
std::vector<Row> rowsOf(const TypeLayout& type, LayoutView view, int depth = 0);

/// Tells whether a field is a struct whose own fields are worth showing.
bool canOpen(const FieldLayout& field);

/// Gives the CSS class that draws a row: "header", "padding", "elements", "field", "reference" or "struct".
std::string_view cssClassOf(const Row& row, LayoutView view);

/// The size of a cache line on every target but osx-arm64, where it is 128.
inline constexpr Bytes kUsualCacheLine = 64;

/// How much of a type a report shows.
struct RowOptions {
  /// How many levels of nested structs to open.
  int depth = 0;
  /// The size of the cache lines to mark, or 0.
  Bytes cacheLine = 0;
};

/// Also marks cache lines, which are counted as if the first row started one.
std::vector<Row> rowsOf(const TypeLayout& type, LayoutView view, const RowOptions& options);

}  // namespace clrlayout::report
