// Answers "class or struct?" by laying out what would really be allocated. For 1,000 instances of a type with two
// floats, on a 64-bit target:
//
//     structs   one array of 24 + 1,000 * 8 bytes                                        8,024
//     boxes     one array of 24 + 1,000 * 8 bytes, and 1,000 boxes of 24                32,024
//     objects   the same array, and 1,000 objects of a class with the same fields       32,024

#include "layout/analysis/storage_cost.h"

#include <algorithm>
#include <optional>

#include "layout/analysis/trials.h"
#include "layout/engine/inspect/holes.h"
#include "layout/support/enum_table.h"
#include "layout/support/invariant.h"

namespace clrlayout::analysis {
namespace {

constexpr std::optional<std::string_view> storageFormNameOf(StorageCost::Form form) {
  switch (form) {
    case StorageCost::Form::Structs: return "structs";
    case StorageCost::Form::Boxes: return "boxes";
    case StorageCost::Form::Objects: return "objects";
  }
  return std::nullopt;
}

/// Lays out a struct for a class and a class for a struct, with the same fields and C#'s default layout.
const TypeLayout& counterpartOf(const TypeLayout& type, Trials& trials) {
  TypeDefinition definition{.layout = type.isValueType() ? LayoutKind::Auto : LayoutKind::Sequential};
  const bool isExplicit = type.definition != nullptr && type.definition->layout == LayoutKind::Explicit;
  // A class cannot copy a union, reserved room, repeated elements or a vector's alignment field by field. It holds such
  // a struct whole.
  const bool isOnlyWhole = type.definition == nullptr || isExplicit || type.definition->size > 1 ||
                           type.managed->repeat > 1 || type.managed->alignment > 8 ||
                           type.definition->layout == LayoutKind::CUnion || type.dependsOnVectorWidth;
  if (type.isValueType() && isOnlyWhole) {
    definition.fields.push_back({.name = "Value", .type = type.type});
  } else {
    if (isExplicit) definition.layout = LayoutKind::Explicit;
    for (const FieldLayout& field : type.managed->fields) {
      definition.fields.push_back({.name = field.decl->name, .type = field.type});
      if (isExplicit) definition.fields.back().offset = field.offset;
    }
  }
  return trials.layOutNew(type.platform, type.isValueType() ? TypeKind::Class : TypeKind::Struct,
                          std::move(definition));
}

/// `dataBytes` are the bytes of one instance's fields, without padding.
void priceStorage(StorageCost& cost, const TypeLayout& item, Bytes dataBytes, Trials& trials) {
  const bool isInline = cost.form == StorageCost::Form::Structs;
  const TypeRef* element = isInline ? item.type : trials.primitive(Primitive::Object);
  const TypeLayout& holder = item.error ? item : trials.layOutArray(cost.platform, element, cost.count);
  if (holder.error || !item.heap) {
    cost.impossible = holder.error ? holder.error->message : "it lives on the stack only";
    return;
  }
  const Bytes object = isInline ? 0 : item.heap->total;
  if (cost.count > 0 && object > INT64_MAX / 2 / cost.count) {
    cost.impossible = "no address space is that large";
    return;
  }
  cost.each = holder.elementSize + object;
  cost.total = holder.heap->total + (object * cost.count);
  cost.overhead = cost.total - (std::min(dataBytes, cost.each) * cost.count);
}

void addStorageCosts(std::vector<StorageCost>& costs, StorageCost blank, const TypeLayout& type, Trials& trials) {
  using Form = StorageCost::Form;
  // An array or a string can only be an object.
  const bool isSized = type.shape == Shape::Array || type.shape == Shape::String;
  const Bytes data = isSized ? type.length * type.elementSize : type.managed->size - paddingOf(type, *type.managed);
  const TypeLayout& other = isSized || !type.heap ? type : counterpartOf(type, trials);
  for (const Form form : {Form::Structs, Form::Boxes, Form::Objects}) {
    if (isSized && form != Form::Objects) continue;
    blank.form = form;
    blank.isAsDeclared = (form == Form::Objects) != type.isValueType();
    priceStorage(costs.emplace_back(blank), blank.isAsDeclared ? type : other, data, trials);
  }
}

}  // namespace

std::string_view nameOf(StorageCost::Form form) {
  return EnumTable<StorageCost::Form, storageFormNameOf>::rowOf(form);
}

std::vector<StorageCost> storageCosts(const Snapshot& snapshot, std::int64_t count) {
  invariant(count >= 0 && count <= INT32_MAX, "the count is a length that an array can have");
  Trials trials(snapshot);
  std::vector<StorageCost> costs;
  for (const TypeEntry& entry : snapshot.types()) {
    for (const TypeLayout* type : entry.layouts) {
      if (!type->error)
        addStorageCosts(costs, {.entry = &entry, .platform = type->platform, .count = count}, *type, trials);
    }
  }
  return costs;
}

}  // namespace clrlayout::analysis
