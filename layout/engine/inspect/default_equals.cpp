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
    const auto because = [&](std::string_view reason) { return Cause{reason, {field.decl}}; };
    if (engine::holdsReferences(field)) {
      return because(field.nested != nullptr ? "holds a reference" : "is a reference");
    }
    if (rules.equalsChecksFields && engine::isFloat(*field.type)) return because("is a floating-point number");
    counted += field.nested != nullptr ? 1 : field.size;
  }
  if (counted != layout.size) {
    for (const FieldLayout& field : layout.fields) {
      if (field.nested != nullptr && field.size > 1) return Cause{"is a struct of more than one byte", {field.decl}};
    }
    return Cause{counted < layout.size ? "it has padding" : "its fields overlap", {}};
  }
  if (layout.algorithm == LayoutKind::Explicit && !overlapsOf(layout).empty()) return Cause{"its fields overlap", {}};
  return std::nullopt;
}

}  // namespace

std::optional<Cause> whyDefaultEqualsIsSlow(const TypeLayout& type) {
  if (!type.managed || type.definition == nullptr || type.shape != Shape::Struct) return std::nullopt;
  const engine::Rules rules = engine::rulesFor(type.platform);
  const Layout& layout = *type.managed;
  const EqualityMembers& equality = type.definition->equality;
  if (rules.isMono) return Cause{"Mono always compares field by field", {}};

  if (type.definition->inlineArrayLength && (rules.equalsRefusesInlineArrays || layout.repeat > 1)) {
    return Cause{
        rules.equalsRefusesInlineArrays ? "it is an inline array, for which it throws" : "it is an inline array", {}};
  }

  if (auto cause = whyBytesMayDiffer(layout, rules)) return cause;
  if (!rules.equalsChecksFields) return std::nullopt;

  if (equality.overridesEquals || equality.overridesGetHashCode) return Cause{"it overrides Equals or GetHashCode", {}};
  for (const FieldLayout& field : layout.fields) {
    if (field.nested != nullptr && whyDefaultEqualsIsSlow(*field.nested)) {
      return Cause{"is a struct that cannot be compared by its bytes", {field.decl}};
    }
  }
  return std::nullopt;
}

}  // namespace clrlayout
