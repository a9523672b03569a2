#include "layout/native/compare/pair/byte_types.h"

#include <algorithm>

#include "layout/engine/field_types.h"
#include "layout/model/type_table.h"
#include "layout/native/compare/field_names.h"

namespace clrlayout::native {
namespace {

Placement placementOf(LayoutKind algorithm) {
  switch (algorithm) {
    case LayoutKind::Auto: return Placement::Auto;
    case LayoutKind::Explicit:
    case LayoutKind::CUnion: return Placement::Explicit;
    default: return Placement::InOrder;
  }
}

Pointee pointeeOfPointer(const TypeRef& pointer, Bytes pointerSize) {
  const TypeRef& type = engine::withoutEnum(pointer.element());
  if (type.kind == TypeRef::Kind::Pointer || type.kind == TypeRef::Kind::FunctionPointer) {
    // `void**` is how a binding points to a struct of functions, so this says no more than `nint*` does.
    return {Pointee::Kind::Integers, pointerSize};
  }
  if (type.kind != TypeRef::Kind::Primitive) return {};
  switch (groupOf(type.primitive)) {
    case PrimitiveGroup::Char: return {Pointee::Kind::Characters, 2};
    case PrimitiveGroup::Integer: return {Pointee::Kind::Integers, fixedBufferElementSize(type)};
    case PrimitiveGroup::Float: return {Pointee::Kind::Floats, fixedBufferElementSize(type)};
    case PrimitiveGroup::NativeInteger: return {Pointee::Kind::Integers, pointerSize};
    default: return {};
  }
}

Pointee pointeeOf(const Member& member) {
  const TypeRef& type = *member.element;
  if (type.kind == TypeRef::Kind::Pointer) return pointeeOfPointer(type, member.elementSize);
  if (isCallback(member) && member.field->marshaledAs != UnmanagedType::Interface) return {Pointee::Kind::Function};
  const std::optional<UnmanagedType> form =
      member.isArray ? member.field->elementMarshaledAs : member.field->marshaledAs;
  using enum UnmanagedType;
  if (form == LPStr || form == LPUTF8Str || form == AnsiBStr) return {Pointee::Kind::ConvertedText, 1};
  return form == LPWStr || form == BStr ? Pointee{Pointee::Kind::ConvertedText, 2} : Pointee();
}

Pointee pointeeOf(const CType& pointer) {
  const CType* type = pointer.pointee;
  if (type == nullptr || !type->whyUncertain.empty()) return {};
  if (type->signature != nullptr) return {Pointee::Kind::Function};
  if (type->record != nullptr) return {type->record->isComplete ? Pointee::Kind::Record : Pointee::Kind::Unknown};
  if (type->form == Form::Void) return {};
  return {type->form == Form::Float ? Pointee::Kind::Floats : Pointee::Kind::Integers, type->elementSize};
}

FieldRole fieldRoleOf(const Member& member) {
  const FieldDecl& decl = *member.field->decl;
  if (member.field->owner != nullptr && member.field->owner->assembly->isFramework) return FieldRole::Real;
  if (isFillerName(member.name)) return FieldRole::Filler;
  // The field behind a property is private only in name.
  return decl.access == Access::Private && decl.name == member.name ? FieldRole::Private : FieldRole::Real;
}

/// The framework's numbers keep their bits in integer fields, which say nothing of what they are.
std::optional<Meaning> meaningOfFrameworkNumber(const TypeRef& type) {
  if (engine::isFramework(type, "System.Half")) return Meaning::Float;
  if (engine::isFramework(type, "System.Numerics.BFloat16")) return Meaning::BrainFloat;
  if (engine::isFramework(type, "System.Int128") || engine::isFramework(type, "System.UInt128"))
    return Meaning::Integer;
  if (engine::isFramework(type, "System.Decimal")) return Meaning::PackedIntegers;
  return std::nullopt;
}

}  // namespace

bool isFrameworkType(const TypeLayout& type) {
  return type.type->decl == nullptr || type.type->decl->assembly->isFramework;
}

const ByteType& ByteTypes::valueOf(Meaning meaning, Bytes size, Pointee pointee) {
  ByteType value{.meaning = meaning, .size = size, .pointee = pointee};
  value.holdsFloats = value.isFloat();
  value.holdsPointers = value.mayBePointer();
  return values_.try_emplace({meaning, size, pointee}, value).first->second;
}

const ByteType& ByteTypes::addGroup(ByteType group) {
  group.meaning = Meaning::Group;
  for (ByteField& field : group.fields) {
    field.isLast = group.isUnion() || &field == &group.fields.back();
    group.holdsFloats |= field.type->holdsFloats;
    group.holdsPointers |= field.type->holdsPointers;
    group.endsOpen |= field.isEndless();
  }
  return groups_.emplace_back(std::move(group));
}

std::optional<ByteField> ByteTypes::frameworkValueOf(const TypeLayout& type, Bytes size) {
  const TypeRef& named = *type.type;
  if (const auto meaning = meaningOfFrameworkNumber(named)) return ByteField{&valueOf(*meaning, size), 0, size};
  if (!engine::isHardwareVector(named) && !engine::isProcessorVector(named)) return std::nullopt;
  // C has one vector type, such as `__m128i`, for integers of all widths.
  const TypeRef& lane = *named.arguments.front();
  if (!engine::isFloat(lane)) return ByteField{&valueOf(Meaning::PackedIntegers, size), 0, size};
  const Bytes laneSize = lane.is(Primitive::Float) ? 4 : 8;
  return ByteField{.type = &valueOf(Meaning::Float, laneSize), .size = size, .count = size / laneSize, .isArray = true};
}

const ByteType& ByteTypes::elementOf(const Member& member, LayoutView view) {
  const Bytes size = member.elementSize;
  if (member.nested != nullptr) return groupOf(*member.nested, view);
  if (member.form == Form::Record) return valueOf(Meaning::Opaque, size);
  if (member.form == Form::Float) return valueOf(Meaning::Float, size);
  if (member.element->is(Primitive::NInt)) return valueOf(Meaning::Word, size);
  if (member.element->is(Primitive::NUInt)) return valueOf(Meaning::UnsignedWord, size);
  if (member.form == Form::Pointer) return valueOf(Meaning::Pointer, size, pointeeOf(member));
  if (isText(member)) return valueOf(Meaning::Character, size);
  return valueOf(member.element->is(Primitive::Bool) ? Meaning::Boolean : Meaning::Integer, size);
}

ByteField ByteTypes::fieldOf(const Member& member, LayoutView view) {
  ByteField field{.type = &elementOf(member, view),
                  .offset = member.offset,
                  .size = member.size(),
                  .count = member.count,
                  .alignment = std::max<Bytes>(member.field->alignment, 1),
                  .role = fieldRoleOf(member),
                  .isArray = member.isArray};
  if (member.nested == nullptr || field.type->fields.size() != 1) return field;
  // An inline array and a number of the framework are structs only in C#.
  const ByteField& inner = field.type->fields.front();
  const bool isInlineArray = member.nested->definition != nullptr && member.nested->definition->inlineArrayLength;
  if (inner.size != member.elementSize || !(isInlineArray || frameworkValueOf(*member.nested, inner.size)))
    return field;
  field.count *= inner.count;
  field.isArray |= inner.isArray || isInlineArray;
  field.type = inner.type;
  return field;
}

const ByteType& ByteTypes::groupOf(const TypeLayout& type, LayoutView view) {
  const ByteType*& known = csharpGroups_[{&type, view}];
  if (known != nullptr) return *known;
  const Layout& layout = *layoutIn(type, view);
  CSharpSide side{&type, view, membersOf(type, view)};
  ByteType group{.size = layout.size,
                 .alignment = std::max<Bytes>(layout.alignment, 1),
                 .placement = placementOf(layout.algorithm),
                 .isSized = type.definition != nullptr && type.definition->size > 1};
  if (const std::optional<ByteField> value = frameworkValueOf(type, layout.size); value && !side.members.empty()) {
    group.fields = {*value};
    side.members.resize(1);
  } else {
    for (const Member& member : side.members) group.fields.push_back(fieldOf(member, view));
  }
  std::map<Bytes, int> starts;
  for (const ByteField& field : group.fields) ++starts[field.offset];
  for (ByteField& field : group.fields) field.isOverlaid = starts[field.offset] > 1;
  group.overlaysFields = starts.size() < group.fields.size();
  known = &addGroup(std::move(group));
  csharpSides_.emplace(known, std::move(side));
  return *known;
}

const ByteType& ByteTypes::elementOf(const CType& type) {
  if (type.record != nullptr) return groupOf(*type.record);
  if (type.form == Form::Float) {
    const bool isBrainFloat = type.floatFormat == FloatFormat::Other && type.elementSize == 2;
    return valueOf(isBrainFloat ? Meaning::BrainFloat : Meaning::Float, type.elementSize);
  }
  if (type.form == Form::Integer) return valueOf(Meaning::Integer, type.elementSize);
  if (type.form != Form::Pointer) return valueOf(Meaning::Opaque, type.elementSize);
  return valueOf(Meaning::Pointer, type.elementSize, pointeeOf(type));
}

const ByteType& ByteTypes::groupOf(const Record& record) {
  const ByteType*& known = cGroups_[&record];
  if (known != nullptr) return *known;
  ByteType group{.size = record.size,
                 .alignment = std::max<Bytes>(record.alignment, 1),
                 .placement = record.isUnion ? Placement::Union : Placement::InOrder};
  for (const CField& field : record.fields) {
    const CType& type = *field.type;
    group.fields.push_back({.type = &elementOf(type),
                            .offset = field.offset,
                            .size = field.size,
                            .count = type.count,
                            .alignment = std::max<Bytes>(type.alignment, 1),
                            .role = isFillerName(field.name) ? FieldRole::Filler : FieldRole::Real,
                            .isArray = type.isArray,
                            .isBits = field.bitWidth > 0,
                            .isAnonymous = field.name.empty() && type.record != nullptr && !type.isArray});
  }
  known = &addGroup(std::move(group));
  cSides_.emplace(known, CSide{&record, record.fields});
  return *known;
}

const ByteType& ByteTypes::sliceOf(const ByteType& group, std::size_t first, std::size_t last, Bytes start,
                                   Bytes size) {
  const CSide& whole = cSideOf(group);
  const CSide side{whole.record, whole.fields.subspan(first, last - first + 1), true};
  const ByteType*& known = slices_[{side.fields.data(), side.fields.size(), group.fields[first].offset - start, size}];
  if (known != nullptr) return *known;
  ByteType slice{.size = size, .placement = group.placement};
  for (ByteField field : std::span(group.fields).subspan(first, last - first + 1)) {
    field.offset -= start;
    slice.alignment = std::max(slice.alignment, std::min(field.alignment, group.alignment));
    slice.fields.push_back(field);
  }
  known = &addGroup(std::move(slice));
  cSides_.emplace(known, side);
  return *known;
}

const ByteType& ByteTypes::headOf(const Record& record, Bytes size) {
  const ByteType*& known = heads_[{&record, size}];
  if (known != nullptr) return *known;
  ByteType head{.size = size};
  for (const ByteField& field : groupOf(record).fields) {
    if (field.end() > size || record.isUnion) break;
    head.fields.push_back(field);
  }
  const CSide side{&record, std::span(record.fields).first(head.fields.size())};
  head.fields.push_back({.type = &valueOf(Meaning::Anything, 1), .offset = size, .count = 0, .isArray = true});
  known = &addGroup(std::move(head));
  cSides_.emplace(known, side);
  return *known;
}

std::vector<const CField*> ByteTypes::fieldsAlong(const ByteType& group, const Route& route) const {
  std::vector<const CField*> fields;
  const ByteType* holder = &group;
  for (const std::size_t step : route) {
    const std::span<const CField> declared = cSideOf(*holder).fields;
    // The room after a head is no field of the record.
    if (step >= declared.size()) break;
    fields.push_back(&declared[step]);
    holder = holder->fields[step].type;
  }
  return fields;
}

}  // namespace clrlayout::native
