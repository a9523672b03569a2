#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <vector>

#include "layout/metadata/image/file_bytes.h"
#include "layout/metadata/image/pe_file.h"
#include "layout/metadata/image/schema.h"
#include "layout/metadata/image/streams.h"
#include "layout/support/source.h"

namespace clrlayout::metadata {

/// The tables and heaps of one file (ECMA-335 II.24). Every row number and heap index is checked as it is used.
class Image {
 public:
  explicit Image(std::unique_ptr<const FileBytes> file);

  const FileBytes& file() const { return *file_; }
  const PeFile& pe() const { return pe_; }
  Extent guids() const { return streams_.guids; }
  SourceLocation location() const { return {&source_}; }

  Row count(Table table) const { return shapeOf(table).count; }

  std::uint32_t number(Column column, Row row) const {
    return static_cast<std::uint32_t>(file_->number(cell(column, row)));
  }
  std::string_view string(Column column, Row row) const;
  /// `what` names the blob in errors.
  Cursor blob(Column column, Row row, std::string_view what) const;
  Token token(Column column, Row row) const;

  /// Lists the rows that `row` owns through a list column, such as a type's fields.
  std::vector<Row> list(Column column, Row row) const;
  /// Finds the TypeDef that declares a method.
  Row ownerOfMethod(Row method) const;

  /// Lists the rows whose `key` is `owner`, in table order. Each table may be searched by one column only.
  std::vector<Row> rowsOf(Column key, Token owner) const;
  /// Gives the first of those rows, or 0.
  Row rowOf(Column key, Token owner) const;

  /// Throws the InputError for a cell that makes no sense.
  [[noreturn]] void fail(std::string_view what, Column column, Row row) const;

 private:
  struct Shape {
    Row count = 0;
    std::uint64_t offset = 0;
    /// Where each column starts in a row. The last is the size of a row.
    std::array<std::uint8_t, kMostColumns + 1> starts{};
    bool isSorted = false;
    /// The rows in the order of their key, where the file does not have them so.
    mutable std::vector<Row> order;
    mutable std::once_flag ordered;
  };

  const Shape& shapeOf(Table table) const { return shapes_[static_cast<std::size_t>(table)]; }

  Extent cell(Column column, Row row) const {
    const Shape& shape = shapeOf(column.table);
    if (row == 0 || row > shape.count) failAsMissing(column.table, row);
    const std::uint64_t start = shape.starts[column.index];
    return {shape.offset + (std::uint64_t{row - 1} * shape.starts.back()) + start,
            shape.starts[column.index + 1] - start};
  }

  [[noreturn]] void failAsMissing(Table table, Row row) const;
  void readTables(Cursor stream, bool hasOnlyWideIndexes);
  bool isWide(const ColumnType& type, std::uint8_t heapSizes) const;
  Row rowInKeyOrder(Column key, Row position) const;

  std::unique_ptr<const FileBytes> file_;
  SourceFile source_;
  PeFile pe_;
  Streams streams_;
  std::array<Shape, kTableCount + 1> shapes_;
};

}  // namespace clrlayout::metadata
