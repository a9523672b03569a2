// The inherited ValueType.Equals compares raw bytes only for a struct without references, padding or overlaps. The
// runtime's test for padding counts each struct field as one byte, so any larger one fails it.

#include "layout/engine/inspect/default_equals.h"

#include "layout/engine/field_types.h"
#include "layout/engine/inspect/overlaps.h"
#include "layout/engine/subject.h"

namespace clrlayout {
namespace {

std::optional<Cause> whyBytesMayDiffer(const Layout& layout, const engine::Rules& rules) {
  Bytes counted = 0;
  for (const FieldLayout& field : layout.fields) {
    const auto because = [&](Cause::Reason reason) { return Cause{reason, {field.decl}}; };
    if (engine::holdsReferences(field)) {
      return because(field.nested != nullptr ? Cause::Reason::HoldsReference : Cause::Reason::Reference);
    }
    if (rules.equalsChecksFields && engine::isFloat(*field.type)) return because(Cause::Reason::FloatingPoint);
    counted += field.nested != nullptr ? 1 : field.size;
  }
  if (counted != layout.size) {
    for (const FieldLayout& field : layout.fields) {
      if (field.nested != nullptr && field.size > 1) return Cause{Cause::Reason::WideStruct, {field.decl}};
    }
    return Cause{counted < layout.size ? Cause::Reason::Padding : Cause::Reason::OverlappingFields, {}};
  }
  if (layout.algorithm == LayoutKind::Explicit && !overlapsOf(layout).empty())
    return Cause{Cause::Reason::OverlappingFields, {}};
  return std::nullopt;
}

}  // namespace

std::optional<Cause> whyDefaultEqualsIsSlow(const TypeLayout& type) {
  if (!type.managed || type.definition == nullptr || type.shape != Shape::Struct) return std::nullopt;
  const engine::Rules rules = engine::rulesFor(type.platform);
  const Layout& layout = *type.managed;
  const EqualityMembers& equality = type.definition->equality;
  if (rules.isMono) return Cause{Cause::Reason::MonoComparesFields, {}};

  if (type.definition->inlineArrayLength && (rules.equalsRefusesInlineArrays || layout.repeat > 1)) {
    return Cause{rules.equalsRefusesInlineArrays ? Cause::Reason::InlineArrayThrows : Cause::Reason::InlineArray, {}};
  }

  if (auto cause = whyBytesMayDiffer(layout, rules)) return cause;
  if (!rules.equalsChecksFields) return std::nullopt;

  if (equality.overridesEquals || equality.overridesGetHashCode) return Cause{Cause::Reason::OverridesEquality, {}};
  for (const FieldLayout& field : layout.fields) {
    if (field.nested != nullptr && whyDefaultEqualsIsSlow(*field.nested)) {
      return Cause{Cause::Reason::StructComparedByFields, {field.decl}};
    }
  }
  return std::nullopt;
}

}  // namespace clrlayout
