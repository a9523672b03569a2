#include "layout/report/pictures/rows.h"

#include <fmt/format.h>

#include <algorithm>

#include "layout/engine/inspect/holes.h"
#include "layout/engine/inspect/overlaps.h"
#include "layout/model/type_name.h"
#include "layout/support/invariant.h"
#include "layout/support/text.h"

namespace clrlayout::report {
namespace {

/// Structs that each hold the next one twice double the rows with every level, so opening stops here.
constexpr std::size_t kMostOpenedRows = 100'000;

/// In a larger union the picture says enough, and the names would take quadratic room.
constexpr std::size_t kLargestNamedUnion = 8;

std::string describeOverlap(const FieldLayout& field, const Overlap& overlap) {
  if (overlap.fields.size() > kLargestNamedUnion) return fmt::format("in a union of {}", overlap.fields.size());
  std::vector<std::string_view> names;
  for (const FieldLayout* other : overlap.fields) {
    if (other != &field && other->offset < field.offset + field.size && field.offset < other->offset + other->size) {
      names.push_back(sourceNameOfField(other->decl->name));
    }
  }
  return fmt::format("overlaps {}", fmt::join(names, ", "));
}

std::string describeField(const FieldLayout& field, const TypeLayout& type, LayoutView view) {
  std::vector<std::string> notes;
  if (field.owner != type.type->decl) notes.push_back(fmt::format("from {}", withoutArity(field.owner->name)));
  if (view == LayoutView::Marshaled && field.decl->marshalAs) {
    notes.push_back(fmt::format("as {}", nameOf(field.decl->marshalAs->type)));
    if (field.elementCount > 1) notes.back() += fmt::format("[{}]", field.elementCount);
  }
  return fmt::to_string(fmt::join(notes, ", "));
}

/// This does not use NestedWalk, which visits each type once: a struct that is in two fields is drawn in both.
class RowBuilder {
 public:
  RowBuilder(LayoutView view, int depth) : view_(view), mostLevels_(depth) {}

  std::vector<Row> rows;

  void addLayout(const TypeLayout& type, Bytes start, int depth) {
    const Layout* layout = layoutIn(type, view_);
    if (layout == nullptr) return;
    for (Row& row : ownRows(type, *layout)) {
      row.offset += start;
      row.unionOffset += start;
      row.depth = depth;
      const FieldLayout* field = row.field;
      rows.push_back(std::move(row));
      if (field != nullptr && depth < mostLevels_ && canOpen(*field) && rows.size() < kMostOpenedRows) {
        addLayout(*field->nested, start + field->offset, depth + 1);
      }
    }
  }

  void addObject(const TypeLayout& type) {
    const HeapLayout& heap = *type.heap;
    add(Row::Kind::Header, -heap.typePointer - heap.header, heap.header, "object header", "sync block");
    add(Row::Kind::Header, -heap.typePointer, heap.typePointer, "type pointer");
    add(Row::Kind::Header, 0, heap.lengths, type.type->number > 1 ? "length and bounds" : "length");
    if (type.shape == Shape::Class) {
      addLayout(type, 0, 0);
    } else {
      const Bytes elements = type.length * type.elementSize;
      add(Row::Kind::Elements, heap.lengths, elements, counted(type.length, "element"),
          counted(type.elementSize, "byte") + " each");
      add(Row::Kind::Elements, heap.lengths + elements, heap.data - elements, "terminator");
    }
    add(Row::Kind::Padding, heap.lengths + heap.data, heap.rounding, "padding",
        fmt::format("the heap rounds the object up to {}", withThousands(heap.total)));
  }

 private:
  void add(Row::Kind kind, Bytes offset, Bytes size, std::string name, std::string note = {}) {
    if (size > 0) {
      rows.push_back({.kind = kind, .offset = offset, .size = size, .name = std::move(name), .note = std::move(note)});
    }
  }

  /// Lists the fields, repeated elements and holes of one layout, without opening nested structs.
  std::vector<Row> ownRows(const TypeLayout& type, const Layout& layout) const {
    std::vector<Row> own;
    own.reserve(layout.fields.size() + 2);
    for (const FieldLayout& field : layout.fields) {
      own.push_back({.offset = field.offset,
                     .size = field.size,
                     .type = shortName(*field.type),
                     .name = std::string(sourceNameOfField(field.decl->name)),
                     .note = describeField(field, type, view_),
                     .field = &field});
    }
    for (const Overlap& overlap : overlapsOf(layout)) {
      for (const FieldLayout* field : overlap.fields) {
        Row& row = own[static_cast<std::size_t>(field - layout.fields.data())];
        row.unionOffset = overlap.offset;
        row.unionSize = overlap.size;
        row.note += (row.note.empty() ? "" : ", ") + describeOverlap(*field, overlap);
      }
    }
    if (layout.repeat > 1 && !own.empty()) {
      const Bytes stride = layout.stride();
      own.push_back({.kind = Row::Kind::Elements,
                     .offset = stride,
                     .size = layout.size - layout.tail - stride,
                     .name = counted(layout.repeat - 1, "more element")});
    }
    for (const Hole& hole : holesOf(type, layout)) {
      own.push_back({.kind = Row::Kind::Padding,
                     .offset = hole.offset,
                     .size = hole.size,
                     .name = "padding",
                     .note = describe(hole, layout)});
    }
    std::ranges::stable_sort(own, {}, &Row::offset);
    return own;
  }

  LayoutView view_;
  int mostLevels_;
};

/// Puts a marker before the first row that starts in each cache line, and notes the fields that lie in several. With
/// lines of 64 bytes, a Guid at offset 56 "straddles cache lines 0 and 1", and the marker of line 1 follows it.
std::vector<Row> withCacheLines(std::vector<Row> rows, Bytes lineSize) {
  std::vector<Row> marked;
  const Bytes origin = rows.empty() ? 0 : rows.front().offset;
  Bytes current = -1;
  for (Row& row : rows) {
    const Bytes first = (row.offset - origin) / lineSize;
    const Bytes last = (row.offset + row.size - 1 - origin) / lineSize;
    if (first > current) {
      current = first;
      marked.push_back({.kind = Row::Kind::CacheLine,
                        .offset = origin + (first * lineSize),
                        .name = fmt::format("cache line {}", first)});
    }
    if (last > first && row.kind != Row::Kind::Padding) {
      if (!row.note.empty()) row.note += ", ";
      row.note += row.size <= lineSize ? fmt::format("straddles cache lines {} and {}", first, last)
                                       : fmt::format("spans cache lines {} to {}", first, last);
    }
    marked.push_back(std::move(row));
  }
  return marked;
}

}  // namespace

std::string_view cssClassOf(const Row& row, LayoutView view) {
  if (row.kind == Row::Kind::Header) return "header";
  if (row.kind == Row::Kind::Padding) return "padding";
  if (row.kind == Row::Kind::Elements) return "elements";
  if (row.field == nullptr) return "field";
  if (canOpen(*row.field)) return "struct";
  const FieldCategory category = row.field->category;
  const bool isTraced = category == FieldCategory::Reference || category == FieldCategory::ByRef;
  return isTraced && view == LayoutView::Managed ? "reference" : "field";
}

bool canOpen(const FieldLayout& field) {
  return field.nested != nullptr && field.nested->managed && field.elementCount == 1 &&
         (field.type->decl == nullptr || field.type->decl->fixedBufferLength == 0);
}

std::vector<Row> rowsOf(const TypeLayout& type, LayoutView view, const RowOptions& options) {
  std::vector<Row> rows = rowsOf(type, view, options.depth);
  return options.cacheLine > 0 ? withCacheLines(std::move(rows), options.cacheLine) : rows;
}

std::vector<Row> rowsOf(const TypeLayout& type, LayoutView view, int depth) {
  invariant(type.managed.has_value(), "only a type that was laid out has rows");
  RowBuilder builder(view, depth);
  if (view == LayoutView::Managed && !type.isValueType() && type.heap) {
    builder.addObject(type);
  } else {
    builder.addLayout(type, 0, 0);
  }
  return std::move(builder.rows);
}

}  // namespace clrlayout::report
