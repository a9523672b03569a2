#include "layout/model/marshal_as.h"

#include <array>
#include <utility>

namespace clrlayout {
namespace {

constexpr auto kUnmanagedTypeNames = std::to_array<std::pair<UnmanagedType, std::string_view>>({
    {UnmanagedType::Bool, "Bool"},
    {UnmanagedType::I1, "I1"},
    {UnmanagedType::U1, "U1"},
    {UnmanagedType::I2, "I2"},
    {UnmanagedType::U2, "U2"},
    {UnmanagedType::I4, "I4"},
    {UnmanagedType::U4, "U4"},
    {UnmanagedType::I8, "I8"},
    {UnmanagedType::U8, "U8"},
    {UnmanagedType::R4, "R4"},
    {UnmanagedType::R8, "R8"},
    {UnmanagedType::Currency, "Currency"},
    {UnmanagedType::BStr, "BStr"},
    {UnmanagedType::LPStr, "LPStr"},
    {UnmanagedType::LPWStr, "LPWStr"},
    {UnmanagedType::LPTStr, "LPTStr"},
    {UnmanagedType::ByValTStr, "ByValTStr"},
    {UnmanagedType::IUnknown, "IUnknown"},
    {UnmanagedType::IDispatch, "IDispatch"},
    {UnmanagedType::Struct, "Struct"},
    {UnmanagedType::Interface, "Interface"},
    {UnmanagedType::SafeArray, "SafeArray"},
    {UnmanagedType::ByValArray, "ByValArray"},
    {UnmanagedType::SysInt, "SysInt"},
    {UnmanagedType::SysUInt, "SysUInt"},
    {UnmanagedType::VBByRefStr, "VBByRefStr"},
    {UnmanagedType::AnsiBStr, "AnsiBStr"},
    {UnmanagedType::TBStr, "TBStr"},
    {UnmanagedType::VariantBool, "VariantBool"},
    {UnmanagedType::FunctionPtr, "FunctionPtr"},
    {UnmanagedType::AsAny, "AsAny"},
    {UnmanagedType::LPArray, "LPArray"},
    {UnmanagedType::LPStruct, "LPStruct"},
    {UnmanagedType::CustomMarshaler, "CustomMarshaler"},
    {UnmanagedType::Error, "Error"},
    {UnmanagedType::IInspectable, "IInspectable"},
    {UnmanagedType::HString, "HString"},
    {UnmanagedType::LPUTF8Str, "LPUTF8Str"},
});

}  // namespace

std::string_view nameOf(UnmanagedType type) {
  for (const auto& [value, name] : kUnmanagedTypeNames) {
    if (value == type) return name;
  }
  return {};
}

std::optional<UnmanagedType> findUnmanagedType(std::string_view name) {
  for (const auto& [value, known] : kUnmanagedTypeNames) {
    if (known == name) return value;
  }
  return std::nullopt;
}

}  // namespace clrlayout
