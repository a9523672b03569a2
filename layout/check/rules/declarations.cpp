// The rules about a declaration that says one thing while the runtime does another.

#include <fmt/core.h>

#include <algorithm>

#include "layout/check/rules/context.h"
#include "layout/diagnostics/rules.h"
#include "layout/engine/inspect/overlaps.h"
#include "layout/support/text.h"

namespace clrlayout::check {
namespace {

Bytes endOfFields(const Layout& layout) {
  Bytes end = 0;
  for (const FieldLayout& field : layout.fields) end = std::max(end, field.offset + field.size);
  return end;
}

void checkIgnoredLayout(RuleContext& context, const TypeLayout& type) {
  const TypeDefinition& definition = *type.definition;
  const std::vector<FieldLayout>& fields = type.managed->fields;
  if (definition.layout == LayoutKind::Auto && definition.pack != 0 && type.managed->algorithm == LayoutKind::Auto) {
    context.report(Code::LayoutIgnored, type, type.type->decl->location,
                   fmt::format(": Pack = {} is ignored, because the layout is Auto", definition.pack),
                   "use LayoutKind.Sequential, or remove Pack");
  }
  if (!type.reordered || !definition.statesLayout) return;
  // The attribute still governs the marshaled layout, which is all that a binding wants of it.
  const Cause& cause = *type.reordered;
  const auto statesNativeForm = [](const FieldDecl* field) { return field->marshalAs.has_value(); };
  const bool isBinding = context.looksLikeBinding(type) || std::ranges::any_of(cause.path, statesNativeForm);
  if (isBinding || (definition.pack == 0 && std::ranges::is_sorted(fields, {}, &FieldLayout::offset))) return;
  context.report(Code::LayoutIgnored, type, cause.path.empty() ? type.type->decl->location : cause.path[0]->location,
                 fmt::format(": {} ignored in managed memory, because {}",
                             definition.pack == 0 ? "Sequential is" : "Sequential and Pack are", toString(cause)),
                 "move that field out of the type, or remove [StructLayout] if the order does not matter");
}

/// A Size can be ignored in managed memory, which defeats a class that is padded against false sharing.
void checkIgnoredSize(RuleContext& context, const TypeLayout& type) {
  const Bytes stated = type.definition->size;
  if (type.managed->size >= stated || context.looksLikeBinding(type)) return;
  context.report(Code::LayoutIgnored, type, type.type->decl->location,
                 fmt::format(": Size = {} is ignored in managed memory, where it holds {}", stated,
                             counted(type.managed->size, "byte")),
                 "put the padding in a field, whose type is a struct with that Size and no references");
}

/// Finds the bools and chars whose marshaled width is only the default, which is rarely what C has.
void checkStatedWidths(RuleContext& context, const TypeLayout& type) {
  if (!type.notBlittable || !context.isForMarshaler(type) || type.definition->layout == LayoutKind::Auto) return;
  for (const FieldLayout& field : type.managed->fields) {
    if (field.owner != type.type->decl) continue;
    const std::optional<MarshalAs>& as = field.decl->marshalAs;
    const bool isBuffer = field.nested != nullptr && field.type->decl->fixedBufferLength > 0;
    const bool isArray = field.type->kind == TypeRef::Kind::Array && as && as->type == UnmanagedType::ByValArray;
    if (isArray ? as->arraySubType.has_value() : as.has_value()) continue;
    const TypeRef* scalar = isArray ? &field.type->element() : field.type;
    if (isBuffer) scalar = field.nested->managed->fields.front().type;

    const auto report = [&](std::string_view what, std::string_view fix) {
      context.report(Code::UnstatedWidth, type, field.decl->location, fmt::format(".{} {}", fieldName(field), what),
                     std::string(fix));
    };
    if (scalar->is(Primitive::Bool) && isBuffer) {
      report("is a fixed buffer of bool, of which the marshaler copies the first element only", "use 'fixed byte'");
    } else if (scalar->is(Primitive::Bool)) {
      report("does not state its width, so each bool is marshaled as 4 bytes; C's bool has 1",
             isArray
                 ? "add ArraySubType = UnmanagedType.U1 for bool, or UnmanagedType.Bool for a 4-byte BOOL"
                 : "add [MarshalAs(UnmanagedType.U1)] for bool, or [MarshalAs(UnmanagedType.Bool)] for a 4-byte BOOL");
    } else if (scalar->is(Primitive::Char) && isBuffer && type.definition->charSet == CharSet::Ansi) {
      report("is a fixed buffer of char in an ANSI struct, of which the marshaler copies the first element only",
             "add CharSet = CharSet.Unicode to [StructLayout], or use 'fixed byte'");
    } else if (scalar->is(Primitive::Char) && !statesCharSet(type)) {
      report("does not state its width, so each char is marshaled as 1 byte, though it has 2",
             "add CharSet = CharSet.Unicode, or CharSet.Ansi if that is meant, to [StructLayout]");
    }
  }
}

/// Finds offsets that were written for 32 bits. In `[FieldOffset(0)] IntPtr p; [FieldOffset(4)] int n;` the pointer
/// grows into `n` on a 64-bit target. A field counts as a pointer if it is smaller on win-x86.
void checkPointerOverlaps(RuleContext& context, const TypeLayout& type) {
  if (type.definition->layout != LayoutKind::Explicit || infoOf(type.platform.target).pointerSize != 8) return;
  if (overlapsOf(*type.managed).empty()) return;
  const TypeLayout& narrow = context.onTarget(Target::WinX86, type);
  if (!narrow.managed || narrow.managed->fields.size() != type.managed->fields.size()) return;
  const auto narrowSizeOf = [&](const FieldLayout* field) {
    return narrow.managed->fields[static_cast<std::size_t>(field - type.managed->fields.data())].size;
  };
  const std::vector<const FieldLayout*> fields = fieldsByOffset(*type.managed);
  std::unordered_set<Bytes> unions;
  for (const FieldLayout* field : fields) {
    if (narrowSizeOf(field) == field->size) unions.insert(field->offset);
  }
  for (const FieldLayout* field : fields) {
    // A pointer that shares its offset with a number is one arm of a union, and what follows is the other.
    if (narrowSizeOf(field) >= field->size || unions.contains(field->offset)) continue;
    const auto next = std::ranges::lower_bound(fields, field->offset + narrowSizeOf(field), {}, &FieldLayout::offset);
    if (next == fields.end() || (*next)->offset >= field->offset + field->size) continue;
    context.report(
        Code::PointerOverlap, type, field->decl->location,
        fmt::format(".{} at offset {} takes {} bytes on 64-bit targets, and only there overlaps {} at offset {}",
                    fieldName(*field), field->offset, field->size, fieldName(**next), (*next)->offset),
        "use Sequential layout, with a nested Explicit struct for any union, so that offsets follow the target");
  }
}

void checkDeclaredSize(RuleContext& context, const TypeLayout& type) {
  const TypeDefinition& definition = *type.definition;
  if (definition.size == 0 || definition.layout == LayoutKind::Auto || type.base != nullptr) return;
  const bool isForMarshaler = type.marshaled && context.isForMarshaler(type);
  Bytes needed = endOfFields(isForMarshaler ? *type.marshaled : *type.managed);
  // Without a sign of which layout the Size is for, it has to be wrong for both.
  if (!isForMarshaler && type.marshaled) needed = std::min(needed, endOfFields(*type.marshaled));
  if (needed <= definition.size) return;
  context.report(Code::SizeTooSmall, type, type.type->decl->location,
                 fmt::format(" states Size = {}, which is ignored because its fields take {}", definition.size,
                             counted(needed, "byte")),
                 "correct the fields or the Size, or remove the Size");
}

}  // namespace

void checkDeclarations(RuleContext& context) {
  for (const TypeEntry& entry : context.snapshot.types()) {
    for (const TypeLayout* type : entry.layouts) {
      if (!isDeclaredAndLaidOut(*type) || type->type->decl->assembly->isFramework) continue;
      checkIgnoredLayout(context, *type);
      checkIgnoredSize(context, *type);
      checkStatedWidths(context, *type);
      checkPointerOverlaps(context, *type);
      checkDeclaredSize(context, *type);
    }
  }
}

}  // namespace clrlayout::check
