// Finds the bytes that no field covers, and says why each gap is there. The algorithms do not record that. It is
// inferred from the finished layout, by walking the fields in the order of their offsets:
//
//     struct { byte a; int b; byte c; }       a@0 b@4 c@8, size 12
//
//     bytes 1 to 3     are fewer than the alignment of b, which follows them, so they align b
//     bytes 9 to 11    are what rounding 9 up to the alignment of 4 adds, so they are tail padding
//
// A gap that neither explains belongs to the base class, or is due to a FieldOffset or a Size, or else is slack.

#include "layout/engine/inspect/holes.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/engine/field_types.h"
#include "layout/engine/inspect/overlaps.h"
#include "layout/engine/loader/runtime_model.h"
#include "layout/model/type_name.h"

namespace clrlayout {
namespace {

/// Gives the base's layout in the same view, managed or marshaled, as `layout`.
const Layout* baseLayoutOf(const TypeLayout& type, const Layout& layout) {
  if (type.base == nullptr) return nullptr;
  return type.managed && &layout == &*type.managed ? &*type.base->managed : type.base->nativeLayout();
}

/// Explains the gap that starts at `from` and ends at `field`.
Hole::Reason reasonBefore(const FieldLayout& field, Bytes from, const TypeLayout& type, const Layout& layout) {
  const Layout* base = baseLayoutOf(type, layout);
  if (field.decl->offset && field.owner->definitionOn(type.platform.target).layout == LayoutKind::Explicit) {
    // The part of the offset that FieldOffset does not explain is the base's.
    const bool isBases = from < field.offset - *field.decl->offset && *field.decl->offset == 0;
    return isBases ? Hole::Reason::BaseClass : Hole::Reason::ExplicitGap;
  }
  if (field.offset - from < field.alignment) return Hole::Reason::FieldAlignment;
  const bool isInBase = base != nullptr && (from < base->size || layout.algorithm != LayoutKind::Auto);
  return isInBase ? Hole::Reason::BaseClass : Hole::Reason::Slack;
}

Hole::Reason reasonAtEnd(Bytes from, const TypeLayout& type, const Layout& layout) {
  const Layout* base = baseLayoutOf(type, layout);
  if (layout.fields.empty() && layout.size == 1) return Hole::Reason::EmptyType;
  if (base != nullptr && base->size >= layout.size) return Hole::Reason::BaseClass;
  if (roundUp(from, layout.alignment) * layout.repeat == layout.size) return Hole::Reason::TailPadding;
  const bool hasSize = type.definition->size != 0 && (layout.algorithm != LayoutKind::Auto ||
                                                      engine::modelOf(type.platform).sizeRoundingOf(type).least != 0);
  return hasSize ? Hole::Reason::DeclaredSize : Hole::Reason::Slack;
}

}  // namespace

std::vector<Hole> holesOf(const TypeLayout& type, const Layout& layout) {
  std::vector<Hole> holes;
  if (type.definition == nullptr || engine::isProcessorVector(*type.type)) return holes;
  Bytes end = 0;
  for (const FieldLayout* field : fieldsByOffset(layout)) {
    if (field->offset > end)
      holes.push_back({end, field->offset - end, reasonBefore(*field, end, type, layout), field});
    end = std::max(end, field->offset + field->size);
  }
  if (const Bytes size = layout.stride(); size > end)
    holes.push_back({end, size - end, reasonAtEnd(end, type, layout)});
  if (layout.tail > 0) {
    const Bytes last = layout.size - layout.tail;
    const bool isRounding = roundUp(last, layout.alignment) == layout.size;
    holes.push_back({last, layout.tail, isRounding ? Hole::Reason::TailPadding : Hole::Reason::DeclaredSize});
  }
  return holes;
}

Bytes paddingOf(const TypeLayout& type, const Layout& layout) {
  Bytes padding = 0;
  for (const Hole& hole : holesOf(type, layout)) padding += hole.size;
  return (padding - layout.tail) * layout.repeat + layout.tail;
}

std::string describe(const Hole& hole, const Layout& layout) {
  switch (hole.reason) {
    case Hole::Reason::FieldAlignment:
      return fmt::format("aligns {} to {}", sourceNameOfField(hole.field->decl->name), hole.field->alignment);
    case Hole::Reason::TailPadding:
      return fmt::format("rounds {} up to a multiple of {}",
                         hole.offset < layout.stride() && layout.repeat > 1 ? "each element" : "the size",
                         layout.alignment);
    case Hole::Reason::DeclaredSize: return "fills the declared Size";
    case Hole::Reason::ExplicitGap: return "no FieldOffset covers it";
    case Hole::Reason::BaseClass: return "reserved for the base class";
    case Hole::Reason::Slack: return "left unused by the runtime";
    case Hole::Reason::EmptyType: break;
  }
  return "a type without fields takes one byte";
}

}  // namespace clrlayout
