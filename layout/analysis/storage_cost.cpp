#include "layout/analysis/storage_cost.h"

#include <algorithm>
#include <array>

#include "layout/analysis/trials.h"
#include "layout/engine/inspect/holes.h"

namespace clrlayout::analysis {
namespace {

/// A struct for a class and a class for a struct, with the same fields and C#'s default layout.
const TypeLayout& counterpartOf(const TypeLayout& type, Trials& trials) {
  TypeDefinition definition{.layout = type.isValueType() ? LayoutKind::Auto : LayoutKind::Sequential};
  const bool isExplicit = type.definition != nullptr && type.definition->layout == LayoutKind::Explicit;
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
  constexpr std::array kNames{"structs", "boxes", "objects"};
  return kNames.at(static_cast<std::size_t>(form));
}

std::vector<StorageCost> storageCosts(const Snapshot& snapshot, std::int64_t count) {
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
