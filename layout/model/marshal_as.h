#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace clrlayout {

/// System.Runtime.InteropServices.UnmanagedType, with its numbers. Other values can occur in metadata.
enum class UnmanagedType : std::uint8_t {
  Bool = 2,
  I1 = 3,
  U1 = 4,
  I2 = 5,
  U2 = 6,
  I4 = 7,
  U4 = 8,
  I8 = 9,
  U8 = 10,
  R4 = 11,
  R8 = 12,
  Currency = 15,
  BStr = 19,
  LPStr = 20,
  LPWStr = 21,
  LPTStr = 22,
  ByValTStr = 23,
  IUnknown = 25,
  IDispatch = 26,
  Struct = 27,
  Interface = 28,
  SafeArray = 29,
  ByValArray = 30,
  SysInt = 31,
  SysUInt = 32,
  VBByRefStr = 34,
  AnsiBStr = 35,
  TBStr = 36,
  VariantBool = 37,
  FunctionPtr = 38,
  AsAny = 40,
  LPArray = 42,
  LPStruct = 43,
  CustomMarshaler = 44,
  Error = 45,
  IInspectable = 46,
  HString = 47,
  LPUTF8Str = 48,
};

/// Gives an empty name for a number that the enum does not name.
std::string_view nameOf(UnmanagedType type);
std::optional<UnmanagedType> findUnmanagedType(std::string_view name);

/// The arguments of `[MarshalAs]` that bear on what native code sees.
struct MarshalAs {
  UnmanagedType type = UnmanagedType::Struct;
  std::optional<std::int64_t> sizeConst;
  std::optional<UnmanagedType> arraySubType;
  /// The VarEnum of a SAFEARRAY's elements, where it is stated.
  std::optional<std::uint16_t> safeArraySubType;
  /// For an LPArray, the position of the parameter that holds its length.
  std::optional<std::uint16_t> sizeParamIndex;

  bool operator==(const MarshalAs&) const = default;
};

enum class CharSet : std::uint8_t { Ansi, Unicode, Auto };

}  // namespace clrlayout
