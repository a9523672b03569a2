#include "layout/model/type_ref.h"

#include "layout/support/enum_table.h"
#include "layout/support/lists.h"

namespace clrlayout {
namespace {

struct PrimitiveRow {
  std::string_view keyword;
  std::string_view systemName;
  PrimitiveGroup group = PrimitiveGroup::Void;
};

constexpr std::optional<PrimitiveRow> describePrimitive(Primitive primitive) {
  using Group = PrimitiveGroup;
  switch (primitive) {
    case Primitive::Void: return PrimitiveRow{"void", "Void", Group::Void};
    case Primitive::Bool: return PrimitiveRow{"bool", "Boolean", Group::Bool};
    case Primitive::Char: return PrimitiveRow{"char", "Char", Group::Char};
    case Primitive::SByte: return PrimitiveRow{"sbyte", "SByte", Group::Integer};
    case Primitive::Byte: return PrimitiveRow{"byte", "Byte", Group::Integer};
    case Primitive::Short: return PrimitiveRow{"short", "Int16", Group::Integer};
    case Primitive::UShort: return PrimitiveRow{"ushort", "UInt16", Group::Integer};
    case Primitive::Int: return PrimitiveRow{"int", "Int32", Group::Integer};
    case Primitive::UInt: return PrimitiveRow{"uint", "UInt32", Group::Integer};
    case Primitive::Long: return PrimitiveRow{"long", "Int64", Group::Integer};
    case Primitive::ULong: return PrimitiveRow{"ulong", "UInt64", Group::Integer};
    case Primitive::Float: return PrimitiveRow{"float", "Single", Group::Float};
    case Primitive::Double: return PrimitiveRow{"double", "Double", Group::Float};
    case Primitive::NInt: return PrimitiveRow{"nint", "IntPtr", Group::NativeInteger};
    case Primitive::NUInt: return PrimitiveRow{"nuint", "UIntPtr", Group::NativeInteger};
    case Primitive::Object: return PrimitiveRow{"object", "Object", Group::Reference};
    case Primitive::String: return PrimitiveRow{"string", "String", Group::Reference};
  }
  return std::nullopt;
}

using PrimitiveTable = EnumTable<Primitive, describePrimitive>;

std::optional<Primitive> findPrimitive(std::string_view PrimitiveRow::* column, std::string_view name) {
  for (const Primitive primitive : PrimitiveTable::kKeys) {
    if (PrimitiveTable::rowOf(primitive).*column == name) return primitive;
  }
  return std::nullopt;
}

}  // namespace

PrimitiveGroup groupOf(Primitive primitive) {
  return PrimitiveTable::rowOf(primitive).group;
}

bool isAnyOf(Primitive primitive, std::initializer_list<PrimitiveGroup> groups) {
  return contains(groups, groupOf(primitive));
}

std::span<const Primitive> allPrimitives() {
  return PrimitiveTable::kKeys;
}

std::string_view keywordOf(Primitive primitive) {
  return PrimitiveTable::rowOf(primitive).keyword;
}

std::string_view systemNameOf(Primitive primitive) {
  return PrimitiveTable::rowOf(primitive).systemName;
}

std::optional<Primitive> findPrimitiveByKeyword(std::string_view keyword) {
  return findPrimitive(&PrimitiveRow::keyword, keyword);
}

std::optional<Primitive> findPrimitiveBySystemName(std::string_view name) {
  return findPrimitive(&PrimitiveRow::systemName, name);
}

}  // namespace clrlayout
