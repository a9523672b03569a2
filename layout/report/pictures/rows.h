#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "layout/model/layouts/type_layout.h"

namespace clrlayout::report {

/// One stretch of an object's bytes, as every format draws it.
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
  /// How many nested structs it is inside.
  int depth = 0;
  std::string type;
  /// A field's name as the user wrote it, or what the bytes are.
  std::string name;
  /// Why it is there, or what else there is to know: "aligns Count to 4", "from Base", "overlaps All".
  std::string note;
  const FieldLayout* field = nullptr;
  /// The run of overlapping fields that it belongs to. `unionSize` is 0 where there is none.
  Bytes unionOffset = 0;
  Bytes unionSize = 0;
};

enum class View : std::uint8_t { Managed, Marshaled };

/// The rows of a type that has that view, by offset, with nested structs opened `depth` levels down. The managed view
/// of anything but a value type is that of the whole heap object.
std::vector<Row> rowsOf(const TypeLayout& type, View view, int depth = 0);

/// Whether a field is a struct whose own fields are worth showing.
bool canOpen(const FieldLayout& field);

/// How a picture draws it: "header", "padding", "elements", "field", "reference" or "struct".
std::string_view lookOf(const Row& row, View view);

/// That of every target but osx-arm64, which has 128.
inline constexpr Bytes kUsualCacheLine = 64;

/// How much of a type a report shows.
struct RowOptions {
  /// How many levels of nested structs to open.
  int depth = 0;
  /// The size of the cache lines to mark, or 0.
  Bytes cacheLine = 0;
};

/// Cache lines are counted as if the first row started one.
std::vector<Row> rowsOf(const TypeLayout& type, View view, const RowOptions& options);

}  // namespace clrlayout::report
