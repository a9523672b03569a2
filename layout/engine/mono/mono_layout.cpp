// Mono's managed layout. Nothing is sorted by size: fields keep their order, except that an Auto class puts those with
// references first. Pack and Size apply to every kind, and classes are rounded like structs. Explicit offsets count
// from the start of the object's data, so they can overlay a base class, and overlaps are not checked.

#include <fmt/core.h>

#include <algorithm>

#include "layout/engine/stages.h"

namespace clrlayout::engine {
namespace {

constexpr Bytes kLargestMonoStruct = 1 << 20;

void placeMonoExplicit(Subject& subject, const Rules& rules) {
  Layout& layout = *subject.managed;
  for (FieldLayout& field : subject.ownFields()) {
    field.offset = *field.decl->offset;
    layout.alignment = std::max(layout.alignment, field.alignment);
    layout.size = std::max(layout.size, field.offset + field.size);
    if (holdsReferences(field) && field.offset % rules.pointerSize != 0) {
      fail(subject, Failure::MisalignedReference, field.decl, describeField(*field.decl), "has a reference",
           field.offset, "", rules.pointerSize);
    }
  }
  if (subject.definition->size == 0) layout.size = roundUp(layout.size, layout.alignment);
}

void placeMonoInOrder(Subject& subject, const Rules& rules) {
  Layout& layout = *subject.managed;
  const bool groupsReferences = !subject.hasLayout() && !subject.isValueType();
  Bytes end = subject.base != nullptr ? subject.base->managed->size : 0;
  for (const bool isFirstPass : {true, false}) {
    for (FieldLayout& field : subject.ownFields()) {
      if ((!groupsReferences || holdsReferences(field)) != isFirstPass) continue;
      if (holdsReferences(field)) field.alignment = std::max(field.alignment, rules.pointerSize);
      layout.alignment = std::max(layout.alignment, field.alignment);
      field.offset = roundUp(end, field.alignment);
      end = field.offset + field.size;
    }
    layout.size = roundUp(std::max(layout.size, end), layout.alignment);
  }
}

}  // namespace

void layOutMono(Subject& subject, const Rules& rules) {
  const TypeDefinition& definition = *subject.definition;
  Layout& layout = *subject.managed;
  layout.algorithm = subject.isValueType() && !subject.hasLayout() ? LayoutKind::Sequential : definition.layout;
  layout.size = definition.size;
  if (subject.base != nullptr) {
    layout.size += subject.base->managed->size;
    layout.alignment = subject.base->managed->alignment;
  }
  for (FieldLayout& field : subject.ownFields()) {
    if (definition.pack != 0) field.alignment = std::min(field.alignment, definition.pack);
  }

  if (definition.layout == LayoutKind::Explicit) {
    placeMonoExplicit(subject, rules);
  } else {
    placeMonoInOrder(subject, rules);
  }
  if (subject.isValueType() && layout.size > kLargestMonoStruct) {
    fail(subject, Failure::TooLargeForMono, nullptr, layout.size, kLargestMonoStruct);
  }
}

}  // namespace clrlayout::engine
