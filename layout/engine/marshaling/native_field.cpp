#include "layout/engine/marshaling/native_field.h"

#include <array>
#include <utility>

#include "layout/engine/field_types.h"
#include "layout/support/lists.h"

namespace clrlayout::engine {
namespace {

/// Gives the width of the integer that a MarshalAs names, or 0 if it names something else.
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

/// The marshaler converts no number. It accepts only a MarshalAs for the same bits, though the sign may differ.
bool describesSameBits(const TypeRef& type, UnmanagedType form, const NativeField& copy) {
  if (isInteger(type)) return widthOf(form) == copy.size;
  if (isFloat(type) || type.kind == TypeRef::Kind::FunctionPointer) return form == copy.marshaledAs;
  return type.kind == TypeRef::Kind::Primitive && (form == UnmanagedType::SysInt || form == UnmanagedType::SysUInt);
}

}  // namespace

NativeField inlineArrayOf(NativeField element, const MarshalAs& as) {
  element.count = as.sizeConst.value_or(1);
  if (element.marshaledAs) element.elementMarshaledAs = std::exchange(element.marshaledAs, as.type);
  return element;
}

NativeField nativeCopyOf(const TypeRef& type, const RuntimeTraits& traits) {
  using enum UnmanagedType;
  if (type.kind != TypeRef::Kind::Primitive) {
    return nativePointer(traits, type.kind == TypeRef::Kind::FunctionPointer ? FunctionPtr : SysInt);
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
    case Primitive::Float: return nativeFloat(4);
    case Primitive::Double: return nativeFloat(8);
    case Primitive::NUInt: return nativePointer(traits, SysUInt);
    default: return nativePointer(traits, SysInt);
  }
}

// By default a bool is the 4-byte BOOL of Windows on every system, and a char follows the CharSet of its type.
// Source: the cases from ELEMENT_TYPE_BOOLEAN to ELEMENT_TYPE_FNPTR of MarshalInfo::MarshalInfo in CoreCLR's
// mlinfo.cpp. pin:MarshaledScalars
NativeField marshalScalar(const TypeRef& type, const std::optional<MarshalAs>& as, CharSet charSet,
                          const RuntimeTraits& traits) {
  const Bytes width = as ? widthOf(as->type) : 0;
  if (type.is(Primitive::Bool)) {
    if (!as || as->type == UnmanagedType::Bool) return nativeInteger(4, UnmanagedType::Bool);
    if (width == 1) return nativeInteger(1, UnmanagedType::U1);
    if (as->type == UnmanagedType::VariantBool) {
      return traits.marshaler.hasCom ? nativeInteger(2, as->type) : badField(Cause::Reason::VariantBoolOutsideWindows);
    }
  } else if (type.is(Primitive::Char)) {
    if (!as) return nativeChar(charSizeOf(charSet, traits));
    if (width == 1 || width == 2) return nativeChar(width);
  } else if (type.kind == TypeRef::Kind::FunctionPointer && !traits.marshalsFunctionPointers) {
    return badField(Cause::Reason::UnsupportedFunctionPointer);
  } else if (as && as->type == UnmanagedType::Error && !traits.marshaler.takesErrorForIntegers) {
    return badField(Cause::Reason::UnfitMarshalAs);
  } else if (NativeField copy = nativeCopyOf(type, traits); !as || describesSameBits(type, as->type, copy)) {
    return copy;
  }
  return badField(Cause::Reason::UnfitMarshalAs);
}

NativeField marshalScalarField(const FieldLayout& field, CharSet charSet, const RuntimeTraits& traits) {
  const TypeRef& scalar = withoutEnum(*field.type);
  if (&scalar != field.type && !traits.marshaler.checksMarshalAsOfEnums) return nativeCopyOf(scalar, traits);
  return marshalScalar(scalar, field.decl->marshalAs, charSet, traits);
}

bool isTextPointer(UnmanagedType form) {
  using enum UnmanagedType;
  return contains(std::array{LPStr, LPWStr, LPTStr, LPUTF8Str, BStr, AnsiBStr, TBStr}, form);
}

// The T in LPTStr and TBStr once chose by the version of Windows, and now always means UTF-16. Outside Windows, ANSI
// means UTF-8.
NativeField nativeText(std::optional<UnmanagedType> stated, CharSet charSet, const RuntimeTraits& traits) {
  using enum UnmanagedType;
  UnmanagedType form = stated.value_or(charSizeOf(charSet, traits) == 2 ? LPWStr : LPStr);
  if (form == LPTStr) form = LPWStr;
  if (form == TBStr) form = BStr;
  if (form == LPStr && traits.ansiIsUtf8) form = LPUTF8Str;
  return nativePointer(traits, form);
}

Bytes charSizeOf(CharSet charSet, const RuntimeTraits& traits) {
  if (charSet == CharSet::Auto) return traits.autoFieldsAreUnicode ? 2 : traits.marshaler.autoCharSize;
  return charSet == CharSet::Unicode ? 2 : 1;
}

}  // namespace clrlayout::engine
