#include "layout/native/compare/differences.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "layout/model/type_name.h"
#include "layout/native/compare/fitting.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

/// Names a C field for a message, as in "'online' (bool)".
std::string describeNative(const CField& field) {
  if (field.name.empty()) {
    const Record* record = field.type->record;
    if (record == nullptr || !record->name.empty()) return fmt::format("'{}'", field.type->spelling);
    return record->isUnion ? "the anonymous union" : "the anonymous struct";
  }
  const std::string bits = field.bitWidth > 0 ? fmt::format(" : {}", field.bitWidth) : "";
  return fmt::format("'{}' ({}{})", field.name, field.type->spelling, bits);
}

/// Gives the C# type for one element of a C type, or nothing where C# has none.
std::string csharpTypeOf(const CType& type, Runtime runtime) {
  if (type.record != nullptr) return type.record->name;
  if (type.form == Form::Float) return type.elementSize == 4 ? "float" : type.elementSize == 8 ? "double" : "";
  if (type.form == Form::Pointer) return "nint";
  if (type.width == Width::Pointer) return type.isSigned ? "nint" : "nuint";
  if (type.width == Width::Long && hasCLong(runtime)) {
    return type.isSigned ? "CLong" : "CULong";
  }
  constexpr std::array<std::string_view, 5> kSigned{"sbyte", "short", "int", "long", "Int128"};
  constexpr std::array<std::string_view, 5> kUnsigned{"byte", "ushort", "uint", "ulong", "UInt128"};
  const auto index = static_cast<std::size_t>(std::countr_zero(static_cast<std::uint64_t>(type.elementSize)));
  const bool isSigned = type.isSigned && !type.spelling.starts_with("char");
  return index < kSigned.size() ? std::string((isSigned ? kSigned : kUnsigned).at(index)) : "";
}

/// Advises the attribute that gives a bool or text the width of the C type, where marshaling decides that.
std::string marshalingFix(const Member& member, const CType& native) {
  if (native.form != Form::Integer || member.form != Form::Integer || member.elementSize == native.elementSize)
    return {};
  if (member.element->is(Primitive::Bool) && (native.elementSize == 1 || native.elementSize == 4)) {
    const std::string_view form = native.elementSize == 1 ? "U1" : "Bool";
    return member.isArray ? fmt::format("give {} ArraySubType = UnmanagedType.{}", member.name, form)
                          : fmt::format("mark {} [MarshalAs(UnmanagedType.{})]", member.name, form);
  }
  if (!isText(member) || native.elementSize > 2) return {};
  const bool isRecounted = member.isArray && native.isArray && native.count > 1 && member.count != native.count;
  return fmt::format("set CharSet = CharSet.{} in [StructLayout]{}", native.elementSize == 1 ? "Ansi" : "Unicode",
                     isRecounted ? fmt::format(", and SizeConst = {}", native.count) : "");
}

}  // namespace

std::string Differences::declarationOf(const CField& native, std::string_view name) const {
  const CType& type = *native.type;
  const std::string element = csharpTypeOf(type, type_.platform.runtime);
  if (element.empty()) return fmt::format("fixed byte {}[{}]", name, native.size);
  if (!type.isArray) return fmt::format("{} {}", element, name);
  if (type.record == nullptr && type.width != Width::Pointer && type.width != Width::Long) {
    return fmt::format("fixed {} {}[{}]", element, name, type.count);
  }
  return fmt::format("[InlineArray({})] of {} for {}", type.count, element, name);
}

std::string Differences::fixForAlignment(Bytes ours, Bytes theirs, Bytes nativeAlignment) const {
  if (layout_.algorithm == LayoutKind::Auto) {
    return type_.reordered ? fmt::format("the runtime reorders the fields because {}; let it marshal the type instead",
                                         toString(*type_.reordered))
                           : "declare it [StructLayout(LayoutKind.Sequential)]";
  }
  const Bytes pack = type_.definition != nullptr ? type_.definition->pack : 0;
  if (theirs < ours) return fmt::format("set Pack = {} in [StructLayout]", nativeAlignment);
  if (pack == 0 || pack >= nativeAlignment) return {};
  return record_.pack != 0 ? fmt::format("set Pack = {} in [StructLayout]", record_.pack)
                           : fmt::format("remove Pack = {}", pack);
}

Difference Differences::offset(const Member& member, const PlacedField& native) const {
  Difference found{Difference::Kind::Offset, member.field, native.field,
                   fmt::format("{} is at offset {}, but {} is at {}", member.name, member.offset,
                               describeNative(*native.field), native.offset)};
  Bytes alignment = native.field->type->alignment;
  if (record_.pack != 0) alignment = std::min(alignment, record_.pack);
  // C cannot have aligned the field to more than the largest power of two in its offset.
  if (native.offset != 0) alignment = std::min(alignment, native.offset & -native.offset);
  if (layout_.algorithm == LayoutKind::Explicit) {
    found.fix = fmt::format("use [FieldOffset({})] here, or a Sequential struct, whose offsets follow the target",
                            native.offset);
  } else if (native.isInUnion && native.offset < member.offset) {
    found.fix =
        "it is in a union: declare that as a struct with LayoutKind.Explicit and [FieldOffset(0)] on each field";
  } else if (native.offset > member.offset || member.offset - native.offset < member.field->alignment ||
             layout_.algorithm == LayoutKind::Auto) {
    found.fix = fixForAlignment(member.offset, native.offset, alignment);
  }
  if (found.fix.empty() && native.offset > member.offset) {
    found.fix = fmt::format("add {} of padding before {}", counted(native.offset - member.offset, "byte"), member.name);
  }
  return found;
}

Difference Differences::fieldType(const Member& member, const PlacedField& native) const {
  const CField& field = *native.field;
  const CType& type = *field.type;
  const bool isConfused = confusesPointerAndData(member, field, view_);
  const std::string ours = fmt::format("{} ({})", member.name, shortName(*member.field->type));
  const std::string theirs = describeNative(field);
  Difference found{Difference::Kind::FieldSize, member.field, &field};
  const bool isConverted = view_ == LayoutView::Marshaled && member.form != Form::Record &&
                           (member.field->decl->marshalAs || member.element->is(Primitive::Bool) ||
                            member.element->is(Primitive::Char) || member.field->category == FieldCategory::Reference);
  if (member.size() != field.size) {
    found.message = fmt::format("{} {} {}, but {} is {}", ours, isConverted ? "is marshaled as" : "is",
                                counted(member.size(), "byte"), theirs, withThousands(field.size));
  } else if (isConfused) {
    found.kind = Difference::Kind::Representation;
    found.message = type.isArray ? fmt::format("{} is a pointer, but {} is stored inline", ours, theirs)
                                 : fmt::format("{} is stored inline, but {} is a pointer", ours, theirs);
  } else if (member.form != Form::Record && type.record == nullptr && member.elementSize == type.elementSize) {
    found.kind = Difference::Kind::Representation;
    found.message = member.form == Form::Float ? fmt::format("{} is floating-point, but {} is not", ours, theirs)
                                               : fmt::format("{} is not floating-point, but {} is", ours, theirs);
  } else if (isText(member) && type.record == nullptr) {
    found.kind = Difference::Kind::Representation;
    found.message = fmt::format("{} has characters of {}, but {} has elements of {}", ours,
                                counted(member.elementSize, "byte"), theirs, type.elementSize);
  } else {
    found.kind = Difference::Kind::Representation;
    found.message = fmt::format("{} has the size of {}, but not its parts", ours, theirs);
  }

  if (isConverted) found.fix = marshalingFix(member, type);
  if (!found.fix.empty()) return found;
  if (isConverted && type.isArray && member.isArray && member.elementSize == type.elementSize &&
      member.count != type.count) {
    found.fix = fmt::format("set SizeConst = {}", type.count);
  } else if (isConverted && type.isArray && !member.isArray && member.field->category == FieldCategory::Reference) {
    found.fix = fmt::format("mark {} [MarshalAs(UnmanagedType.{}, SizeConst = {})]", member.name,
                            member.element->is(Primitive::String) ? "ByValTStr" : "ByValArray", type.count);
  } else {
    found.fix = fmt::format("declare it as '{}'", declarationOf(field, member.name));
  }
  return found;
}

Difference Differences::bitField(const Member& member, const PlacedField& native) const {
  return {Difference::Kind::Offset, member.field, native.field,
          fmt::format("{} takes {} at offset {}, but {} is a bit-field in the byte at offset {}", member.name,
                      counted(member.size(), "byte"), member.offset, describeNative(*native.field), native.offset),
          "declare one integer for all the bit-fields that share their storage, and unpack it with properties"};
}

Difference Differences::nested(const Member& member, const PlacedField& native, const Difference& inside) const {
  Difference found{
      .kind = Difference::Kind::Nested, .field = member.field, .nativeField = native.field, .fix = inside.fix};
  Difference::Origin origin;
  if (inside.origin) {
    origin = *inside.origin;
    origin.path = fmt::format("{}.{}", member.name, origin.path);
  } else {
    origin = {std::string(member.name), shortName(*member.nested->type), inside.message};
    if (!inside.fix.empty()) found.fix = fmt::format("in {}, {}", origin.type, inside.fix);
  }
  found.message = fmt::format("in {} ({}), {}", origin.path, origin.type, origin.message);
  found.origin = std::move(origin);
  return found;
}

Difference Differences::order(const Member& member, const PlacedField& native, const Member& other) const {
  return {Difference::Kind::Order, member.field, native.field,
          fmt::format("{} and {} are swapped: {} is at offset {}, but {} is at {}", member.name, other.name,
                      member.name, member.offset, describeNative(*native.field), native.offset),
          layout_.algorithm == LayoutKind::Explicit ? fmt::format("use [FieldOffset({})]", native.offset)
                                                    : fmt::format("declare {} before {}", other.name, member.name)};
}

Difference Differences::misplaced(const Member& member, const Misplaced& found) const {
  const auto& [native, parent, outermost] = found.named;
  if (found.other != nullptr && found.other > &member) return order(member, native, *found.other);
  if (layout_.algorithm != LayoutKind::Explicit && member.offset >= parent.offset) {
    const Record& holder = *parent.field->type->record;
    if (const auto due = firstFieldIn(holder, member.offset - parent.offset, native.offset - parent.offset)) {
      return missing({due->field, parent.offset + due->offset}, &member);
    }
  }
  return offset(member, native);
}

Difference Differences::swapped(const Member& group, const SwappedParts& parts) const {
  const Differences inside(*group.nested, view_, record_);
  return nested(group, parts.named, inside.order(parts.first, parts.named, parts.second));
}

Difference Differences::extra(const Member& member) const {
  return {Difference::Kind::ExtraField, member.field, nullptr,
          fmt::format("{} at offset {} has no counterpart in {}", member.name, member.offset,
                      record_.name.empty() ? "C" : record_.name),
          fmt::format("remove {}, unless the binding is for another version of the header", member.name)};
}

Difference Differences::missing(const PlacedField& native, const Member* next) const {
  return {Difference::Kind::MissingField, nullptr, native.field,
          fmt::format("{} at offset {} is missing from the binding", describeNative(*native.field), native.offset),
          fmt::format("add '{}' {}", declarationOf(*native.field, native.field->name),
                      next != nullptr ? fmt::format("before {}", next->name) : "at the end")};
}

Difference Differences::prefix(const PlacedField& firstMissing) const {
  return {
      Difference::Kind::Prefix, nullptr, firstMissing.field,
      fmt::format("the binding declares only a prefix, {} of {}: it ends before {}", withThousands(layout_.size),
                  counted(record_.size, "byte"), describeNative(*firstMissing.field)),
      fmt::format("add the other fields, from '{}' on. A prefix is safe only behind a pointer to memory that native "
                  "code allocates; waive the type if that is its only use",
                  declarationOf(*firstMissing.field, firstMissing.field->name))};
}

Difference Differences::size() const {
  Difference found{Difference::Kind::Size, nullptr, nullptr,
                   fmt::format("it is {}, but {} is {}", counted(layout_.size, "byte"),
                               record_.name.empty() ? "the C type" : record_.name, withThousands(record_.size))};
  const bool hasSize = type_.definition != nullptr && type_.definition->size > 1;
  if (!hasSize && layout_.alignment != record_.alignment &&
      (layout_.size < record_.size || layout_.size - record_.size < layout_.alignment)) {
    found.fix = fixForAlignment(layout_.size, record_.size, record_.alignment);
  }
  if (found.fix.empty() && (hasSize || layout_.size < record_.size)) {
    found.fix = fmt::format("set Size = {} in [StructLayout]", record_.size);
  }
  return found;
}

}  // namespace clrlayout::native
