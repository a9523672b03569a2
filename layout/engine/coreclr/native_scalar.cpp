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

NativeField nativeCopyOf(const TypeRef& type, const Rules& rules) {
  if (type.kind != TypeRef::Kind::Primitive || type.is(Primitive::NInt) || type.is(Primitive::NUInt)) {
    return nativePointer(rules);
  }
  NativeField field = nativeInteger(sizeOfSimple(type, rules));
  if (isFloat(type)) field.form = NativeForm::Float;
  return field;
}

NativeField marshalScalar(const TypeRef& type, const std::optional<MarshalAs>& as, CharSet charSet,
                          const Rules& rules) {
  const Bytes width = as ? widthOf(as->type) : 0;
  if (type.is(Primitive::Bool)) {
    if (!as || as->type == UnmanagedType::Bool) return nativeInteger(4);
    if (width == 1) return nativeInteger(1);
    if (as->type == UnmanagedType::VariantBool) {
      return rules.hasCom ? nativeInteger(2) : badField("is a VariantBool, which only Windows marshals");
    }
  } else if (type.is(Primitive::Char)) {
    if (!as) return nativeInteger(charSizeOf(charSet, rules));
    if (width == 1 || width == 2) return nativeInteger(width);
  } else if (type.kind == TypeRef::Kind::FunctionPointer && rules.hasEarlyMarshaler) {
    return badField("is a function pointer, which this runtime does not marshal");
  } else if (!as || describesSameBits(type, as->type, rules)) {
    return nativeCopyOf(type, rules);
  }
  return badField("has a MarshalAs that does not fit its type");
}

}  // namespace clrlayout::engine
