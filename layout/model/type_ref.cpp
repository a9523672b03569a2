#include "layout/model/type_ref.h"

#include <array>

namespace clrlayout {
namespace {

struct PrimitiveNames {
  std::string_view keyword;
  std::string_view systemName;
};

constexpr auto kPrimitiveNames = std::to_array<PrimitiveNames>({
    {"void", "Void"},
    {"bool", "Boolean"},
    {"char", "Char"},
    {"sbyte", "SByte"},
    {"byte", "Byte"},
    {"short", "Int16"},
    {"ushort", "UInt16"},
    {"int", "Int32"},
    {"uint", "UInt32"},
    {"long", "Int64"},
    {"ulong", "UInt64"},
    {"float", "Single"},
    {"double", "Double"},
    {"nint", "IntPtr"},
    {"nuint", "UIntPtr"},
    {"object", "Object"},
    {"string", "String"},
});

std::optional<Primitive> findPrimitive(std::string_view PrimitiveNames::* column, std::string_view name) {
  for (std::size_t i = 0; i < kPrimitiveNames.size(); ++i) {
    if (kPrimitiveNames[i].*column == name) return static_cast<Primitive>(i);
  }
  return std::nullopt;
}

}  // namespace

std::string_view keywordOf(Primitive primitive) {
  return kPrimitiveNames.at(static_cast<std::size_t>(primitive)).keyword;
}

std::string_view systemNameOf(Primitive primitive) {
  return kPrimitiveNames.at(static_cast<std::size_t>(primitive)).systemName;
}

std::optional<Primitive> findPrimitiveByKeyword(std::string_view keyword) {
  return findPrimitive(&PrimitiveNames::keyword, keyword);
}

std::optional<Primitive> findPrimitiveBySystemName(std::string_view name) {
  return findPrimitive(&PrimitiveNames::systemName, name);
}

}  // namespace clrlayout
