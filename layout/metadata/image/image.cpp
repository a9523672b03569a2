// The metadata tables lie one after another, with no offsets between them. A column that points into a heap or another
// table takes 2 bytes if that is small and 4 if not, so the place of any cell follows from the row counts and the
// schema. With few rows and small heaps, a Field row is 2 bytes of flags, 2 for the name and 2 for the signature, and
// the name of field 10 is at the table's start + 9 * 6 + 2. Opening a file computes only these sizes, and cells are
// read on demand.

#include "layout/metadata/image/image.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "layout/metadata/assembly.h"

namespace clrlayout::metadata {
namespace {

/// A longer string is taken for corruption. This is four times what the runtime allows for a type's name.
constexpr std::uint64_t kLongestString = 4096;

/// Searches 1..count for the first row for which `isBefore` is false, and gives count + 1 if there is none.
template <typename Predicate>
Row firstRowNot(Row count, Predicate isBefore) {
  // The steps do not depend on the answers, which leaves no branch to mispredict.
  Row low = 1;
  for (Row left = count + 1; left > 1; left -= left / 2) low += (left / 2) * Row{isBefore(low + (left / 2) - 1)};
  return low;
}

/// Gives the table of indirection for a table of members. Metadata that was written incrementally lists members through
/// it.
Table pointerTableOf(Table members) {
  return static_cast<Table>(static_cast<int>(members) - 1);
}

}  // namespace

Image::Image(std::unique_ptr<const FileBytes> file)
    : file_(std::move(file)),
      source_{.path = file_->path()},
      pe_(readPeFile(*file_)),
      streams_(readStreams(*file_, pe_.metadata)) {
  readTables({*file_, streams_.tables, "the stream of tables"}, streams_.hasOnlyWideIndexes);
}

void Image::readTables(Cursor stream, bool hasOnlyWideIndexes) {
  constexpr std::uint8_t kHasExtraData = 0x40;
  constexpr Row kMostRows = 0xFFFFFF;

  stream.take(6);
  const std::uint8_t heapSizes = stream.u8();
  stream.take(1);
  const std::uint64_t present = stream.number(8);
  const std::uint64_t sorted = stream.number(8);
  for (std::size_t table = 0; table < 64; ++table) {
    const Row rows = ((present >> table) & 1) != 0 ? stream.u32() : 0;
    if (rows > kMostRows) stream.fail("has more rows than a token can name");
    if (table < kTableCount) shapes_[table].count = rows;
  }
  if ((heapSizes & kHasExtraData) != 0) stream.take(4);

  for (std::size_t table = 0; table < kTableCount; ++table) {
    Shape& shape = shapes_[table];
    std::size_t index = 0;
    for (const ColumnType& type : columnsOf(static_cast<Table>(table))) {
      int width = isWide(type, heapSizes) || (hasOnlyWideIndexes && type.kind != ColumnType::Kind::U16) ? 4 : 2;
      if (type.kind == ColumnType::Kind::Absent) width = 0;
      shape.starts[index + 1] = static_cast<std::uint8_t>(shape.starts[index] + width);
      ++index;
    }
    shape.isSorted = ((sorted >> table) & 1) != 0;
    shape.offset = stream.take(std::uint64_t{shape.count} * shape.starts.back()).offset;
  }
}

bool Image::isWide(const ColumnType& type, std::uint8_t heapSizes) const {
  const auto overflows = [&](Table table) { return count(table) >= (Row{1} << (16 - type.tagBits())); };
  switch (type.kind) {
    case ColumnType::Kind::String: return (heapSizes & 1) != 0;
    case ColumnType::Kind::Guid: return (heapSizes & 2) != 0;
    case ColumnType::Kind::Blob: return (heapSizes & 4) != 0;
    case ColumnType::Kind::Index: return overflows(type.table);
    case ColumnType::Kind::CodedIndex: return std::ranges::any_of(type.choices, overflows);
    default: return type.kind == ColumnType::Kind::U32;
  }
}

std::string_view Image::string(Column column, Row row) const {
  const std::uint64_t index = number(column, row);
  if (index >= streams_.strings.size) fail("a name lies outside the string heap", column, row);
  const std::string_view text =
      file_->view({streams_.strings.offset + index, std::min(streams_.strings.size - index, kLongestString + 1)});
  const std::size_t length = text.find('\0');
  if (length == std::string_view::npos) {
    fail(fmt::format("a name does not end within {} bytes", kLongestString), column, row);
  }
  return text.substr(0, length);
}

Cursor Image::blob(Column column, Row row, std::string_view what) const {
  const std::uint64_t index = number(column, row);
  if (index == 0) return {*file_, {cell(column, row).offset, 0}, what};
  if (index >= streams_.blobs.size) fail(fmt::format("{} lies outside the blob heap", what), column, row);
  Cursor heap(*file_, {streams_.blobs.offset + index, streams_.blobs.size - index}, what);
  return {*file_, heap.take(heap.compressed()), what};
}

Token Image::token(Column column, Row row) const {
  const ColumnType& type = columnsOf(column.table)[column.index];
  const std::uint32_t value = number(column, row);
  Token result{type.table, value >> type.tagBits()};
  const std::uint32_t tag = value - (result.row << type.tagBits());
  if (tag < type.choices.size()) result.table = type.choices[tag];
  if (result.row > count(result.table)) fail("an index points past the end of its table", column, row);
  return result;
}

std::vector<Row> Image::list(Column column, Row row) const {
  const Table members = columnsOf(column.table)[column.index].table;
  const Table pointers = pointerTableOf(members);
  const Row total = count(pointers) > 0 ? count(pointers) : count(members);
  const Row first = number(column, row);
  const Row end = row < count(column.table) ? number(column, row + 1) : total + 1;
  if (first == end || total == 0) return {};
  if (first == 0 || first > end || end > total + 1) fail("a list of members is out of order", column, row);

  std::vector<Row> rows(end - first);
  std::iota(rows.begin(), rows.end(), first);
  if (count(pointers) > 0) {
    for (Row& member : rows) member = number({pointers, 0}, member);
  }
  return rows;
}

Row Image::ownerOfMethod(Row method) const {
  const Row position = count(Table::MethodPtr) > 0 ? rowOf({Table::MethodPtr, 0}, {Table::Method, method}) : method;
  return firstRowNot(count(Table::TypeDef), [&](Row type) { return number(column::kTypeMethods, type) <= position; }) -
         1;
}

Row Image::rowInKeyOrder(Column key, Row position) const {
  const Shape& shape = shapeOf(key.table);
  if (shape.isSorted) return position;
  std::call_once(shape.ordered, [&] {
    shape.order.resize(shape.count);
    std::iota(shape.order.begin(), shape.order.end(), 1);
    std::ranges::stable_sort(shape.order, {}, [&](Row row) { return number(key, row); });
  });
  return shape.order[position - 1];
}

std::vector<Row> Image::rowsOf(Column key, Token owner) const {
  const ColumnType& type = columnsOf(key.table)[key.index];
  const auto tag = static_cast<std::uint32_t>(std::ranges::find(type.choices, owner.table) - type.choices.begin());
  const std::uint32_t wanted = (owner.row << type.tagBits()) | tag;
  const bool isSorted = shapeOf(key.table).isSorted;
  const auto keyAt = [&](Row position) { return number(key, isSorted ? position : rowInKeyOrder(key, position)); };

  std::vector<Row> rows;
  const Row total = count(key.table);
  for (Row at = firstRowNot(total, [&](Row position) { return keyAt(position) < wanted; });
       at <= total && keyAt(at) == wanted; ++at) {
    rows.push_back(rowInKeyOrder(key, at));
  }
  return rows;
}

Row Image::rowOf(Column key, Token owner) const {
  const std::vector<Row> rows = rowsOf(key, owner);
  return rows.empty() ? 0 : rows.front();
}

void Image::fail(std::string_view what, Column column, Row row) const {
  file_->fail(what, cell(column, row).offset);
}

void Image::failAsMissing(Table table, Row row) const {
  file_->fail(fmt::format("table {:#04x} has no row {}", static_cast<int>(table), row), shapeOf(table).offset);
}

std::shared_ptr<const Image> openImage(const io::FileSystem& files, const std::string& path) {
  return std::make_shared<const Image>(std::make_unique<const FileBytes>(files, path));
}

std::shared_ptr<const Image> readImage(std::string path, std::string bytes) {
  return std::make_shared<const Image>(std::make_unique<const FileBytes>(std::move(path), std::move(bytes)));
}

}  // namespace clrlayout::metadata
