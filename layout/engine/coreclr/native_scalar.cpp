#include "layout/engine/field_types.h"
#include "layout/engine/native_field.h"

namespace clrlayout::engine {
namespace {

/// The width of the integer that a MarshalAs names, or 0.
Bytes widthOf(UnmanagedType form) {
  using enum UnmanagedType;
  switch (form) {
    case I1:
    case U1: return 1;
    case I2:
    case U2: return 2;
    case I4:
    case U4:
    case Error: return 4;
    case I8:
    case U8: return 8;
    default: return 0;
  }
}

bool describesSameBits(const TypeRef& type, UnmanagedType form, const Rules& rules) {
  if (isInteger(type)) return widthOf(form) == sizeOfSimple(type, rules);
  if (isFloat(type)) return form == (type.is(Primitive::Float) ? UnmanagedType::R4 : UnmanagedType::R8);
  if (type.kind == TypeRef::Kind::FunctionPointer) return form == UnmanagedType::FunctionPtr;
  return type.kind == TypeRef::Kind::Primitive && (form == UnmanagedType::SysInt || form == UnmanagedType::SysUInt);
}

}  // namespace

NativeField nativeString(std::optional<UnmanagedType> stated, Bytes charSize, const Rules& rules) {
  using enum UnmanagedType;
  UnmanagedType form = stated.value_or(charSize == 2 ? LPWStr : LPStr);
  if (form == LPTStr) form = !rules.isMono || rules.autoCharSize == 2 ? LPWStr : LPStr;
  if (form == TBStr) form = BStr;
  if (form == Interface) form = HString;
  if (form == LPStr && (rules.isMono || !rules.hasCom)) form = LPUTF8Str;
  return nativePointer(rules, form);
}

NativeField nativeCopyOf(const TypeRef& type, const Rules& rules) {
  using enum UnmanagedType;
  if (type.kind != TypeRef::Kind::Primitive) {
    return nativePointer(rules, type.kind == TypeRef::Kind::FunctionPointer ? FunctionPtr : SysInt);
  }
  switch (type.primitive) {
    case Primitive::SByte: return nativeInteger(1, I1);
    case Primitive::Bool:
    case Primitive::Byte: return nativeInteger(1, U1);
    case Primitive::Short: return nativeInteger(2, I2);
    case Primitive::Char:
    case Primitive::UShort: return nativeInteger(2, U2);
    case Primitive::Int: return nativeInteger(4, I4);
    case Primitive::UInt: return nativeInteger(4, U4);
    case Primitive::Long: return nativeInteger(8, I8);
    case Primitive::ULong: return nativeInteger(8, U8);
    case Primitive::Float: return {.size = 4, .alignment = 4, .form = NativeForm::Float, .marshaledAs = R4};
    case Primitive::Double: return {.size = 8, .alignment = 8, .form = NativeForm::Float, .marshaledAs = R8};
    case Primitive::NUInt: return nativePointer(rules, SysUInt);
    default: return nativePointer(rules, SysInt);
  }
}

NativeField marshalScalar(const TypeRef& type, const std::optional<MarshalAs>& as, CharSet charSet,
                          const Rules& rules) {
  const Bytes width = as ? widthOf(as->type) : 0;
  if (type.is(Primitive::Bool)) {
    if (!as || as->type == UnmanagedType::Bool) return nativeInteger(4, UnmanagedType::Bool);
    if (width == 1) return nativeInteger(1, UnmanagedType::U1);
    if (as->type == UnmanagedType::VariantBool) {
      return rules.hasCom ? nativeInteger(2, UnmanagedType::VariantBool)
                          : badField(Cause::Reason::VariantBoolOutsideWindows);
    }
  } else if (type.is(Primitive::Char)) {
    if (!as) return nativeChar(charSizeOf(charSet, rules));
    if (width == 1 || width == 2) return nativeChar(width);
  } else if (type.kind == TypeRef::Kind::FunctionPointer && rules.hasEarlyMarshaler) {
    return badField(Cause::Reason::UnsupportedFunctionPointer);
  } else if (!as || describesSameBits(type, as->type, rules)) {
    return nativeCopyOf(type, rules);
  }
  return badField(Cause::Reason::UnfitMarshalAs);
}

}  // namespace clrlayout::engine
