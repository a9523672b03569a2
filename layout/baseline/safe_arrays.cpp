#include "layout/baseline/safe_arrays.h"

#include <algorithm>
#include <array>

#include "layout/platform/var_enum.h"

namespace clrlayout::baseline {
namespace {

struct VarEnumRow {
  std::uint16_t number = 0;
  std::string_view name;
  /// An array of this type gets the VarEnum unless it states another.
  std::optional<Primitive> defaultFor = std::nullopt;
};

/// These are the members of VarEnum that a SAFEARRAY can hold. Any other is spelled as its number.
constexpr auto kVarEnums = std::to_array<VarEnumRow>({
    {0, "VT_EMPTY"},
    {2, "VT_I2", Primitive::Short},
    {3, "VT_I4", Primitive::Int},
    {4, "VT_R4", Primitive::Float},
    {5, "VT_R8", Primitive::Double},
    {6, "VT_CY"},
    {7, "VT_DATE"},
    {8, "VT_BSTR", Primitive::String},
    {9, "VT_DISPATCH"},
    {10, "VT_ERROR"},
    {11, "VT_BOOL", Primitive::Bool},
    {12, "VT_VARIANT", Primitive::Object},
    {13, "VT_UNKNOWN"},
    {14, "VT_DECIMAL"},
    {16, "VT_I1", Primitive::SByte},
    {17, "VT_UI1", Primitive::Byte},
    {18, "VT_UI2", Primitive::UShort},
    {19, "VT_UI4", Primitive::UInt},
    {20, "VT_I8", Primitive::Long},
    {21, "VT_UI8", Primitive::ULong},
    {22, "VT_INT"},
    {23, "VT_UINT"},
    {36, "VT_RECORD"},
});

}  // namespace

std::string spellSafeArraySubType(const TypeRef& array, const std::optional<MarshalAs>& marshalAs) {
  const std::uint16_t stated = marshalAs ? marshalAs->safeArraySubType.value_or(0) : 0;
  if (stated == kUnknownVarEnum) return std::string(kUnknownSubType);
  if (stated == 0 && array.kind == TypeRef::Kind::Array) {
    for (const VarEnumRow& row : kVarEnums) {
      if (row.defaultFor && array.element().is(*row.defaultFor)) return std::string(row.name);
    }
  }
  for (const VarEnumRow& row : kVarEnums) {
    if (row.number == stated) return std::string(row.name);
  }
  return std::to_string(stated);
}

}  // namespace clrlayout::baseline
