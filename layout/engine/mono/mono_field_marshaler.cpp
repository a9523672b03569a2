// Decides what Mono's marshaler makes of a field. It never refuses one. It either finds some size, or ends the process:
//
//     [MarshalAs(I8)] int n      4 bytes, since a number ignores its MarshalAs
//     (int, int) t               8 bytes, since any struct or class is stored inline, even an Auto one
//     object o                   1 byte, as a class without fields
//     [MarshalAs(I1)] char c     ends the process, like every form that has no case in the source
//
// Source: mono_type_to_unmanaged in metadata.c chooses the form, and mono_marshal_type_size in marshal.c measures it.
// pin:MonoFields

#include <algorithm>

#include "layout/engine/field_types.h"
#include "layout/engine/loader/stages.h"
#include "layout/engine/mono/mono.h"

namespace clrlayout::engine {
namespace {

class MonoFieldMarshaler {
 public:
  MonoFieldMarshaler(const MethodTable& owner, ClassLoader& loader, const MonoQuirks& quirks)
      : loader_(loader),
        traits_(quirks),
        // An instantiation does not take its CharSet over from the generic type. That is known by measurement alone.
        // pin:MonoGenericCharSet
        charSize_(owner.decl().isGeneric() ? 1 : charSizeOf(owner.definition->charSet, loader.traits)) {}

  NativeField of(const FieldLayout& field) const {
    const TypeRef& type = *field.type;
    const std::optional<MarshalAs>& as = field.decl->marshalAs;
    if (field.category == FieldCategory::ByRef) return nativePointer(traits_, SysInt);
    if (traits_.takesAnyCustomMarshaler && isOneOf(as, {CustomMarshaler}) &&
        (field.category != FieldCategory::Scalar || type.kind == TypeRef::Kind::Named)) {
      return nativePointer(traits_, CustomMarshaler);
    }
    if (field.category == FieldCategory::Scalar) return ofScalar(withoutEnum(type), as);
    if (isFramework(type, "System.Runtime.InteropServices.HandleRef")) return nativePointer(traits_, SysInt);
    if (type.is(Primitive::String)) return ofString(as);
    if (type.kind == TypeRef::Kind::Array) return ofArray(type.element(), as);
    NativeField native = field.nested != nullptr ? nativeStruct(loader_.tableOf(&type)) : ofClass(type, as);
    // An empty type takes one byte as a field, and none as an element. pin:MonoEmptyStruct
    native.leastInlinedSize = 1;
    return native;
  }

 private:
  using enum UnmanagedType;

  static bool isOneOf(const std::optional<MarshalAs>& as, std::initializer_list<UnmanagedType> forms) {
    return as && std::ranges::count(forms, as->type) > 0;
  }

  static NativeField abortsMono() { return unknownField(Cause::Reason::MarshalAsAbortsMono); }

  NativeField ofScalar(const TypeRef& type, const std::optional<MarshalAs>& as) const {
    if (type.is(Primitive::Bool)) {
      if (!as || as->type == Bool) return nativeInteger(4, Bool);
      if (as->type == VariantBool) return nativeInteger(2, VariantBool);
      return isOneOf(as, {I1, U1}) ? nativeInteger(1, U1) : abortsMono();
    }
    if (!type.is(Primitive::Char)) return nativeCopyOf(type, traits_);
    if (!as) return nativeChar(charSize_);
    return isOneOf(as, {U1, U2}) ? nativeChar(as->type == U1 ? 1 : 2) : abortsMono();
  }

  /// Source: conv_to_icall in marshal-ilgen.c has the encodings.
  NativeField ofString(const std::optional<MarshalAs>& as) const {
    const auto textOf = [&](Bytes charSize) { return nativePointer(traits_, charSize == 2 ? LPWStr : LPUTF8Str); };
    if (!as) return textOf(charSize_);
    switch (as->type) {
      case ByValTStr: return inlineArrayOf(nativeChar(charSize_), *as);
      case LPStr:
      case LPUTF8Str: return textOf(1);
      case LPWStr: return textOf(2);
      case LPTStr: return textOf(traits_.marshaler.autoCharSize);
      case BStr: return nativePointer(traits_, BStr);
      case AnsiBStr:
      case TBStr: return nativePointer(traits_, AnsiBStr);
      default: return abortsMono();
    }
  }

  NativeField ofArray(const TypeRef& element, const std::optional<MarshalAs>& as) const {
    if (isOneOf(as, {ByValArray})) return inlineArrayOf(ofElement(element), *as);
    if (!as || as->type == LPArray) return nativePointer(traits_, LPArray);
    return as->type == SafeArray ? nativePointer(traits_, SafeArray) : abortsMono();
  }

  /// ArraySubType is ignored, and an element is measured by the fields of its class. So a string counts as its length
  /// and its first character, and a pointer, whose class has no fields, is not aligned. pin:MonoElements
  NativeField ofElement(const TypeRef& type) const {
    if (type.is(Primitive::String)) return nativeBuiltInStruct(8, 4);
    if (type.is(Primitive::Object) || type.kind == TypeRef::Kind::Array ||
        type.kind == TypeRef::Kind::FunctionPointer) {
      return {.size = 0, .marshaledAs = Struct};
    }
    if (type.kind == TypeRef::Kind::Pointer) return {.size = traits_.pointerSize, .marshaledAs = SysInt};
    return categoryOf(type) == FieldCategory::Scalar ? ofScalar(withoutEnum(type), std::nullopt) : inlined(type);
  }

  NativeField ofClass(const TypeRef& type, const std::optional<MarshalAs>& as) const {
    if (isOneOf(as, {CustomMarshaler, Interface, IDispatch, IUnknown})) return nativePointer(traits_, as->type);
    const ClassRole role = roleOf(type);
    if (role == ClassRole::Delegate && (!as || as->type == FunctionPtr)) return nativePointer(traits_, FunctionPtr);
    if (as && as->type != Struct) return abortsMono();
    // Mono's VARIANT has 16 bytes and is aligned to 16, on every target. pin:MonoMarshaledLayout
    if (type.is(Primitive::Object)) return as ? nativeBuiltInStruct(16, 16) : nativeInteger(1, Struct);
    if (!as && role == ClassRole::SafeHandle) return nativePointer(traits_, SysInt);
    // It is a pointer if mono_cominterop_is_interface finds COM attributes, which the inputs do not record.
    if (!as && role == ClassRole::Interface && traits_.hasComInterop)
      return unknownField(Cause::Reason::InterfaceOnMono);
    return inlined(type);
  }

  NativeField inlined(const TypeRef& type) const {
    if (type.kind != TypeRef::Kind::Named) return unknownField(Cause::Reason::UnknownFieldType);
    const auto hasError = [&](const TypeRef* part) {
      if (part->kind != TypeRef::Kind::Named) return false;
      return checkLoading(loader_.tableOf(part), loader_).error.has_value();
    };
    // Whether the failure of a type argument reaches the instantiation depends on what was loaded before.
    if (hasError(&type) || std::ranges::any_of(type.arguments, hasError)) {
      return unknownField(Cause::Reason::UnloadableOrUnknownFieldType);
    }
    return nativeStruct(loader_.tableOf(&type));
  }

  ClassLoader& loader_;
  const MonoQuirks& traits_;
  Bytes charSize_;
};

}  // namespace

std::vector<NativeField> Mono::marshalFields(const MethodTable& type, ClassLoader& loader) const {
  const MonoFieldMarshaler marshaler(type, loader, quirks_);
  std::vector<NativeField> natives;
  natives.reserve(type.ownFields().size());
  for (const FieldLayout& field : type.ownFields()) natives.push_back(marshaler.of(field));
  return natives;
}

}  // namespace clrlayout::engine
