#include "layout/native/compare/members.h"

#include <algorithm>
#include <map>

#include "layout/engine/field_types.h"
#include "layout/model/type_name.h"
#include "layout/support/enum_table.h"
#include "layout/support/lists.h"

namespace clrlayout::native {
namespace {

Form formOfScalar(const TypeRef& type) {
  if (engine::isFloat(type)) return Form::Float;
  const bool isNumber = type.kind == TypeRef::Kind::Primitive &&
                        !isAnyOf(type.primitive, {PrimitiveGroup::NativeInteger, PrimitiveGroup::Reference});
  return isNumber ? Form::Integer : Form::Pointer;
}

constexpr std::optional<Form> formOfMarshaled(NativeForm form) {
  switch (form) {
    case NativeForm::Integer: return Form::Integer;
    case NativeForm::Float: return Form::Float;
    case NativeForm::Pointer: return Form::Pointer;
    case NativeForm::Struct: return Form::Record;
  }
  return std::nullopt;
}

Form formOf(const FieldLayout& field, LayoutView view) {
  if (view == LayoutView::Managed) {
    return field.category == FieldCategory::Struct ? Form::Record : formOfScalar(engine::withoutEnum(*field.type));
  }
  return EnumTable<NativeForm, formOfMarshaled>::rowOf(field.nativeForm);
}

/// The compiler makes a struct of a fixed buffer. This turns the member back into an array.
void openFixedBuffer(Member& member) {
  const FieldLayout& first = member.nested->managed->fields.front();
  member.count *= member.elementSize / first.size;
  member.elementSize = first.size;
  member.isArray = true;
  member.form = formOfScalar(*first.type);
  member.element = first.type;
  member.nested = nullptr;
}

}  // namespace

Member memberOf(const FieldLayout& field, const TypeLayout& owner, LayoutView view) {
  const Layout& layout = *layoutIn(owner, view);
  const std::optional<MarshalAs>& as = field.decl->marshalAs;
  const bool isInlined = view == LayoutView::Marshaled && as &&
                         (as->type == UnmanagedType::ByValArray || as->type == UnmanagedType::ByValTStr);
  const bool isOfElements = isInlined && field.type->kind == TypeRef::Kind::Array;
  Member member{.field = &field,
                .name = sourceNameOfField(field.decl->name),
                .offset = field.offset,
                .elementSize = field.size / std::max<std::int64_t>(field.elementCount, 1),
                .count = field.elementCount * layout.repeat,
                .isArray = isInlined || layout.repeat > 1,
                .form = formOf(field, view),
                .element = &engine::withoutEnum(isOfElements ? field.type->element() : *field.type)};
  if (member.form != Form::Record || field.nested == nullptr) return member;
  const Layout* inner = layoutIn(*field.nested, view);
  if (inner == nullptr || inner->size != member.elementSize) return member;
  member.nested = field.nested;
  const TypeDecl* decl = field.nested->type->decl;
  if (decl != nullptr && decl->fixedBufferLength > 0 && inner->size == field.nested->managed->size &&
      inner->alignment == field.nested->managed->alignment) {
    openFixedBuffer(member);
  }
  return member;
}

bool isText(const Member& member) {
  return member.form == Form::Integer && (member.element->is(Primitive::Char) || member.element->is(Primitive::String));
}

bool isCallback(const Member& member) {
  const TypeRef& type = *member.element;
  return type.kind == TypeRef::Kind::FunctionPointer || (type.decl != nullptr && type.decl->kind == TypeKind::Delegate);
}

std::vector<Member> membersOf(const TypeLayout& type, LayoutView view) {
  std::vector<Member> members;
  for (const FieldLayout& field : layoutIn(type, view)->fields) members.push_back(memberOf(field, type, view));
  return members;
}

LayoutView defaultViewOf(const TypeLayout& type) {
  const TypeDecl* decl = type.type->decl;
  const bool isRaw = decl != nullptr && decl->assembly->disablesRuntimeMarshalling;
  return type.marshaled && !isRaw ? LayoutView::Marshaled : LayoutView::Managed;
}

std::string whyNoLayout(const TypeLayout& type, LayoutView view) {
  if (type.error) return type.error->message;
  if (type.shape == Shape::Array || type.shape == Shape::String) return "it has no fixed size";
  if (view == LayoutView::Managed || type.marshaled) return {};
  if (type.marshaledUnknown) return "its marshaled layout is unknown: " + toString(*type.marshaledUnknown);
  // P/Invoke takes a blittable generic struct, although Marshal.SizeOf(Type) does not.
  if (type.marshaledAsField && !type.notBlittable) return {};
  return "it cannot be marshaled" + (type.notMarshalable ? ": " + toString(*type.notMarshalable) : "");
}

std::vector<ProgramTypes> typesByProgram(const Snapshot& snapshot) {
  std::vector<ProgramTypes> programs;
  // The key without a module leads to the first program of a platform, which takes the framework's types.
  std::map<std::tuple<Target, Runtime, const Module*>, std::size_t> owners;
  for (const ProgramView& view : snapshot.programs()) {
    const auto [target, runtime] = view.platform;
    for (const Module* module : view.modules) owners.try_emplace({target, runtime, module}, programs.size());
    owners.try_emplace({target, runtime, nullptr}, programs.size());
    programs.push_back({&view, {}, NativeUses(view, NativeUses::Imports::MeantForTheTarget)});
  }
  for (const TypeEntry& entry : snapshot.types()) {
    for (const TypeLayout* type : entry.layouts) {
      const auto [target, runtime] = type->platform;
      auto owner = owners.find({target, runtime, type->type->decl != nullptr ? type->type->decl->module : nullptr});
      if (owner == owners.end()) owner = owners.find({target, runtime, nullptr});
      if (owner != owners.end()) programs[owner->second].types.push_back(type);
    }
  }
  return programs;
}

std::vector<LayoutView> viewsOf(const TypeLayout& type, const NativeUses& uses) {
  std::vector<LayoutView> views;
  for (const NativeUse* use : uses.of(type)) addOnce(views, use->view);
  if (views.empty()) views.push_back(defaultViewOf(type));
  std::ranges::sort(views);
  return views;
}

}  // namespace clrlayout::native
