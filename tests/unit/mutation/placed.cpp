#include "tests/unit/mutation/placed.h"

#include <algorithm>

#include "layout/support/invariant.h"

namespace clrlayout::mutation {
namespace {

/// Adds a field of the entry `parent`, and calls `addInner(start, identity)` for each of its elements that has fields.
void addPlaced(Placement& all, const Declarations& types, Placed placed, const auto& addInner) {
  if (placed.field->scalar == nullptr) placed.type = &types[placed.field->nested];
  all.push_back(placed);
  const std::size_t index = all.size() - 1;
  for (Bytes i = 0; placed.type != nullptr && i < placed.count; ++i) {
    // The elements of an array are told apart by multiples of its identity.
    addInner(index, placed.offset + i * placed.elementSize, placed.identity * static_cast<std::uint64_t>(i + 1));
  }
}

/// A record's fields are sorted by offset, which in C is the order of their declarations.
void addRecord(Placement& all, const Declarations& types, const native::Record& record, std::size_t parent, Bytes start,
               std::uint64_t identity) {
  const std::vector<Field>& fields = all[parent].type->fields;
  invariant(fields.size() == record.fields.size(), "Clang has the fields that were written");
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const native::CField& measured = record.fields[i];
    invariant(measured.name == fields[i].name, "Clang has the fields in their order");
    const Placed placed{.field = &fields[i],
                        .identity = identity + fields[i].identity,
                        .parent = parent,
                        .offset = start + measured.offset,
                        .elementSize = measured.size / measured.type->count,
                        .count = measured.type->count,
                        .isFloat = measured.type->form == native::Form::Float};
    addPlaced(all, types, placed, [&](auto... place) { addRecord(all, types, *measured.type->record, place...); });
  }
}

void addLayout(Placement& all, const Declarations& types, const Layout& layout, LayoutView view, std::size_t parent,
               Bytes start, std::uint64_t identity) {
  std::size_t next = 0;
  for (const Field& field : all[parent].type->fields) {
    const Bytes count = std::max(field.length, 1);
    const bool isRun = field.length > 0 && field.arrayForm == ArrayForm::Run;
    const bool isBuffer = field.length > 0 && field.arrayForm <= ArrayForm::InlineArray;
    const FieldLayout& measured = layout.fields.at(next);
    next += isRun ? static_cast<std::size_t>(count) : 1;
    const FieldLayout& element = isBuffer ? layoutIn(*measured.nested, view)->fields.front() : measured;
    const TypeRef& type = element.type->kind == TypeRef::Kind::Array ? element.type->element() : *element.type;
    const Placed placed{.field = &field,
                        .identity = identity + field.identity,
                        .parent = parent,
                        .offset = start + measured.offset,
                        .elementSize = isRun ? measured.size : measured.size / count,
                        .count = count,
                        .isFloat = type.is(Primitive::Float) || type.is(Primitive::Double),
                        .isInCSharp = true,
                        .isBool = type.is(Primitive::Bool)};
    addPlaced(all, types, placed,
              [&](auto... place) { addLayout(all, types, *layoutIn(*element.nested, view), view, place...); });
  }
}

}  // namespace

Placement placementOf(const Declarations& c, const native::Record& record) {
  Placement all{{.type = &c.front(), .elementSize = record.size}};
  addRecord(all, c, record, 0, 0, 0);
  return all;
}

Placement placementOf(const Declarations& csharp, const TypeLayout& type, LayoutView view) {
  const Layout& layout = *layoutIn(type, view);
  Placement all{{.type = &csharp.front(), .elementSize = layout.size}};
  addLayout(all, csharp, layout, view, 0, 0, 0);
  return all;
}

}  // namespace clrlayout::mutation
