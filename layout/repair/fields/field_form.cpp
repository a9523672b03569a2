#include "layout/repair/fields/field_form.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/model/type_name.h"
#include "layout/native/compare/members.h"
#include "layout/repair/fields/type_edits.h"

namespace clrlayout::repair {
namespace {

using native::Declaration;
using native::Remedy;

/// Finds the type that a declaration names by its short name: the field's present one, or a struct of the binding.
const TypeRef* findElementType(const Workbench& bench, const Remedy& remedy) {
  const std::string& wanted = remedy.declaration.element;
  if (remedy.kind == Remedy::Kind::Retype) {
    const FieldLayout* field = remedy.field;
    for (int depth = 0; field != nullptr && depth < 2; ++depth) {
      const TypeRef* type = field->type->kind == TypeRef::Kind::Array ? &field->type->element() : field->type;
      if (shortName(*type) == wanted) return type;
      const bool hasFields =
          field->nested != nullptr && field->nested->managed && !field->nested->managed->fields.empty();
      field = hasFields ? &field->nested->managed->fields.front() : nullptr;
    }
  }
  const native::Record* record = remedy.nativeField != nullptr ? remedy.nativeField->type->record : nullptr;
  if (record == nullptr) return nullptr;
  for (const native::Comparison& each : bench.result.comparisons) {
    if (each.record == record && shortName(*each.type->type) == wanted) return each.type->type;
  }
  for (const TypeEntry& entry : bench.snapshot.types()) {
    if (shortName(*entry.layouts.front()->type) == wanted) return entry.layouts.front()->type;
  }
  return nullptr;
}

bool isPublicEverywhere(const TypeDecl& type) {
  return type.access == Access::Public && (type.enclosing == nullptr || isPublicEverywhere(*type.enclosing));
}

std::string spellElement(Editor& editor, const Remedy& remedy, const FieldPlace& place) {
  if (remedy.declaration.element.empty()) {
    const native::Record* record = remedy.nativeField->type->record;
    if (record == nullptr) throw Declined{"no one C# type fits the field on all targets", Declined::Advice::Stands};
    throw Declined{
        record->name.empty()
            ? "the binding has no struct for the field's C type"
            : fmt::format("the binding has no struct for {0}; 'clrlayout export --to cs --type {0}' writes one",
                          record->name)};
  }
  const TypeRef* type = findElementType(editor.bench(), remedy);
  if (type == nullptr) return editor.spell(remedy.declaration.element);
  if (type->decl != nullptr && place.access == Access::Public && isPublicEverywhere(editor.owner()) &&
      !isPublicEverywhere(*type->decl)) {
    throw Declined{fmt::format("{} is not public, but the field is", shortName(*type))};
  }
  if (type->decl != nullptr && type->decl->kind == TypeKind::Class &&
      remedy.declaration.kind != Declaration::Kind::Single) {
    throw Declined{fmt::format("{} is a class, and no array holds those inline", shortName(*type)),
                   Declined::Advice::Refuted};
  }
  return editor.spell(*type);
}

Declaration::Kind kindThatCompiles(const Editor& editor, const Remedy& remedy, const FieldPlace& place) {
  using Kind = Declaration::Kind;
  Kind kind = remedy.declaration.kind;
  const bool isReadOnly = isReadOnlyType(editor.owner());
  if (kind == Kind::FixedBuffer && (!place.allowsFixedBuffer || isReadOnly || !editor.dialect().allowsUnsafe)) {
    kind = Kind::InlineArray;
  }
  if (kind != Kind::InlineArray || editor.dialect().hasInlineArrays()) return kind;
  // An array would end the type's being blittable, on which pointers to it and calls without a marshaler rely.
  const bool isConverted = remedy.view == LayoutView::Marshaled && remedy.type->hasReferences;
  return isConverted ? Kind::ByValArray : Kind::Fields;
}

std::string nestedArrayStruct(Editor& editor, const std::string& head, const std::string& element, std::int64_t count,
                              bool isInlineArray) {
  constexpr std::int64_t kMostFields = 64;
  constexpr std::int64_t kFieldsOnALine = 8;
  if (isInlineArray) {
    return fmt::format("[{}({})]\n{}\n{{\n\tprivate {} _element;\n}}", editor.spell("InlineArray"), count, head,
                       element);
  }
  if (count > kMostFields) {
    throw Declined{
        fmt::format("its {} elements need a fixed buffer or an inline array, and neither compiles there", count),
        Declined::Advice::Refuted};
  }
  std::string text = head + "\n{";
  for (std::int64_t i = 0; i < count; ++i) {
    text += i % kFieldsOnALine == 0 ? fmt::format("\n\tpublic {} e{}", element, i) : fmt::format(", e{}", i);
    if (i + 1 == count || (i + 1) % kFieldsOnALine == 0) text += ';';
  }
  return text + "\n}";
}

bool isPointedToOrUnmanaged(Editor& editor) {
  const auto needsUnmanaged = [](const Mention& each) {
    return each.token(1).is('*') || each.token(-1).isAnyOf({"stackalloc", "<"}) || each.token(-2).is("sizeof");
  };
  return std::ranges::any_of(editor.bench().names().mentionsOf(editor.owner().name), needsUnmanaged);
}

}  // namespace

std::string FieldForm::describe(std::string_view name) const {
  if (fixedLength > 0) return fmt::format("'fixed {} {}[{}]'", type, name, fixedLength);
  if (!marshalAs.empty()) return fmt::format("'[MarshalAs({})] {} {}'", marshalAs, type, name);
  return fmt::format("'{} {}'{}{}", type, name, nestedStruct.empty() ? "" : ", ", nestedStruct);
}

FieldForm chooseFieldForm(Editor& editor, NewNames& names, const Remedy& remedy, const FieldPlace& place) {
  using Kind = Declaration::Kind;
  const std::int64_t count = remedy.declaration.count;
  const std::string element = spellElement(editor, remedy, place);
  Kind kind = kindThatCompiles(editor, remedy, place);
  if (kind == Kind::ByValArray && !remedy.type->hasReferences && isPointedToOrUnmanaged(editor)) kind = Kind::Fields;
  if (kind == Kind::FixedBuffer || element.ends_with('*')) editor.needUnsafe(nullptr);
  if (kind == Kind::Single) return {element};
  if (kind == Kind::FixedBuffer) return {element, count};
  if (kind == Kind::ByValArray) {
    return {.type = element + "[]",
            .marshalAs = fmt::format("{}.ByValArray, SizeConst = {}", editor.spell("UnmanagedType"), count)};
  }
  const std::string name = names.forBuffer(place.name);
  const std::string_view access =
      place.access == Access::Public ? "public" : (place.access == Access::Private ? "private" : "internal");
  const bool isInlineArray = kind == Kind::InlineArray;
  addNestedDeclaration(
      editor, nestedArrayStruct(editor, fmt::format("{} struct {}", access, name), element, count, isInlineArray));
  return {.type = name,
          .nestedStruct = isInlineArray ? fmt::format("a new [InlineArray({})] struct of {}", count, element)
                                        : fmt::format("a new struct with {} fields of type {}", count, element)};
}

}  // namespace clrlayout::repair
