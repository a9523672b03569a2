// Advice on the design of structs. None of it is given where native code dictates the declaration.

#include <fmt/format.h>

#include "layout/check/rules/context.h"
#include "layout/check/rules/padding_advice.h"
#include "layout/diagnostics/rules.h"
#include "layout/engine/inspect/default_equals.h"
#include "layout/engine/inspect/holes.h"
#include "layout/engine/inspect/overlaps.h"
#include "layout/model/type_name.h"
#include "layout/support/text.h"

namespace clrlayout::check {
namespace {

void adviseOnAlignment(RuleContext& context, const TypeLayout& type) {
  // The user cannot move a field that the runtime has placed.
  if (type.managed->algorithm == LayoutKind::Auto) return;
  for (const FieldLayout& field : type.managed->fields) {
    const Bytes natural = field.nested != nullptr ? field.nested->managed->alignment : field.size;
    if (field.owner != type.type->decl || natural == 0 || field.offset % natural == 0) continue;
    context.report(Code::MisalignedField, type, field.decl->location,
                   fmt::format(".{} is at offset {}, which is not a multiple of its alignment, {}", fieldName(field),
                               field.offset, natural),
                   "move it to an aligned offset: access is slower there, and not atomic");
  }
}

void adviseOnSize(RuleContext& context, const TypeEntry& entry) {
  // .NET's Framework Design Guidelines draw the line here.
  constexpr Bytes kLargest = 16;
  const auto sizeOf = [](const TypeLayout* type) { return type->managed->size; };
  const Bytes largest = sizeOf(std::ranges::max(entry.layouts, {}, sizeOf));
  const bool varies = sizeOf(std::ranges::min(entry.layouts, {}, sizeOf)) != largest;
  for (const TypeLayout* type : entry.layouts) {
    if (sizeOf(type) <= kLargest || type->definition->inlineArrayLength) continue;
    context.report(Code::LargeStruct, *type, type->type->decl->location,
                   fmt::format(" takes {}{}, all copied each time it is assigned or passed", varies ? "up to " : "",
                               counted(largest, "byte")),
                   "pass it by 'in' or 'ref', or make it a class");
  }
}

void adviseOnMutability(RuleContext& context, const TypeLayout& type) {
  const auto field = std::ranges::find(type.definition->fields, false, &FieldDecl::isReadOnly);
  if (field == type.definition->fields.end() || type.definition->inlineArrayLength) return;
  context.report(
      Code::MutableStruct, type, field->location,
      fmt::format(" is mutable through {}, so a change made to a copy is easily lost", sourceNameOfField(field->name)),
      "make it a 'readonly struct'");
}

void adviseOnOverlaps(RuleContext& context, const TypeLayout& type) {
  if (type.definition->layout != LayoutKind::Explicit) return;
  for (const Overlap& overlap : overlapsOf(*type.managed)) {
    const auto hidden =
        std::ranges::find_if(overlap.fields, [](const FieldLayout* f) { return f->decl->access != Access::Public; });
    if (hidden == overlap.fields.end()) continue;
    const FieldLayout* other = overlap.fields[hidden == overlap.fields.begin() ? 1 : 0];
    context.report(Code::HiddenOverlap, type, (*hidden)->decl->location,
                   fmt::format(".{} is not public, and shares the bytes from offset {} with {}", fieldName(**hidden),
                               overlap.offset, fieldName(*other)),
                   "make all the overlapping fields public, so that users see the union, or give each its own bytes");
  }
}

std::string describeDefaultEquals(const TypeLayout& type) {
  const std::optional<Cause> slow = whyDefaultEqualsIsSlow(type);
  if (!slow) return "; the default Equals boxes its argument, and compares the bits";
  std::string reason = toString(*slow);
  if (const std::vector<Hole> holes = holesOf(type, *type.managed);
      slow->reason == Cause::Reason::Padding && !holes.empty()) {
    reason +=
        holes.front().field != nullptr ? fmt::format(" before {}", fieldName(*holes.front().field)) : " at its end";
  }
  return "; the default Equals falls back to reflection and boxes each field, because " + reason;
}

void adviseOnEquality(RuleContext& context, const TypeLayout& type) {
  const EqualityMembers& has = type.definition->equality;
  std::vector<std::string_view> missing;
  if (!has.overridesEquals) missing.emplace_back("Equals");
  if (!has.overridesGetHashCode) missing.emplace_back("GetHashCode");
  if (!has.implementsIEquatable) missing.emplace_back("IEquatable<T>");
  if (!has.hasOperators) missing.emplace_back("== and !=");
  if (missing.empty() || type.definition->inlineArrayLength) return;
  context.report(
      Code::DefaultEquality, type, type.type->decl->location,
      fmt::format(" lacks {}{}", fmt::join(missing, ", "), has.overridesEquals ? "" : describeDefaultEquals(type)),
      "make it a 'record struct', or write those members");
}

}  // namespace

void giveAdvice(RuleContext& context, const std::function<bool(Code)>& isWanted) {
  std::optional<PaddingAdvice> padding;
  if (isWanted(Code::WastedPadding)) padding.emplace(context);
  for (const TypeEntry& entry : context.snapshot.types()) {
    if (!std::ranges::all_of(entry.layouts, [](const TypeLayout* type) { return isDeclaredAndLaidOut(*type); }))
      continue;
    const auto isNative = [&](const TypeLayout* type) {
      return context.crosses(*type) || context.isForMarshaler(*type);
    };
    if (std::ranges::any_of(entry.layouts, isNative)) continue;
    const TypeDecl& decl = *entry.layouts.front()->type->decl;
    const bool isPlainStruct = decl.kind == TypeKind::Struct && !decl.isRefStruct;
    if (padding) padding->adviseOn(entry);
    if (isWanted(Code::LargeStruct) && isPlainStruct) adviseOnSize(context, entry);
    for (const TypeLayout* type : entry.layouts) {
      if (isWanted(Code::MisalignedField)) adviseOnAlignment(context, *type);
      if (isWanted(Code::HiddenOverlap)) adviseOnOverlaps(context, *type);
      if (isWanted(Code::MutableStruct) && isPlainStruct) adviseOnMutability(context, *type);
      if (isWanted(Code::DefaultEquality) && isPlainStruct) adviseOnEquality(context, *type);
    }
  }
}

}  // namespace clrlayout::check
