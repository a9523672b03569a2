// Decides what a field is in the twin that IL2CPP writes for marshaling. There are three outcomes:
//
//     bool isSet; string name;          an int32_t and a char*, as on CoreCLR
//     DateTime at; int? count;          the type cannot be marshaled, nor can one that holds it
//     [MarshalAs(BStr)] string name;    not known, since none of the projects that the rules come from has this

#include <algorithm>

#include "layout/engine/field_types.h"
#include "layout/engine/il2cpp/il2cpp.h"
#include "layout/engine/loader/stages.h"
#include "layout/model/signature.h"

namespace clrlayout::engine {
namespace {

class Il2CppFieldMarshaler {
 public:
  Il2CppFieldMarshaler(const MethodTable& owner, ClassLoader& loader)
      : loader_(loader), traits_(loader.traits), charSet_(owner.definition->charSet) {}

  NativeField of(const FieldLayout& field) const {
    const TypeRef& type = *field.type;
    const std::optional<MarshalAs>& as = field.decl->marshalAs;
    if (field.category == FieldCategory::Scalar) return ofScalar(withoutEnum(type), as);
    if (type.is(Primitive::String)) return ofString(as);
    if (type.kind == TypeRef::Kind::Array) return ofArray(type, as);
    if (field.nested == nullptr) return ofClass(type, as);
    return as && as->type != Struct ? unsettled() : ofStruct(loader_.tableOf(&type));
  }

 private:
  using enum UnmanagedType;

  static NativeField unsettled() { return unknownField(Cause::Reason::UnsettledOnIl2Cpp); }
  static NativeField refused(Cause::Reason reason) { return obstructedField(NativeObstacle::Kind::Throws, reason); }

  NativeField ofScalar(const TypeRef& type, const std::optional<MarshalAs>& as) const {
    if (type.is(Primitive::Char) && (as || charSet_ == CharSet::Auto)) return unsettled();
    if (as && as->type == VariantBool) return unsettled();
    NativeField native = marshalScalar(type, as, charSet_, traits_);
    return native.obstacle ? unsettled() : native;
  }

  NativeField ofString(const std::optional<MarshalAs>& as) const {
    if (as && as->type == LPStr) return nativePointer(traits_, LPUTF8Str);
    if (as && as->type == LPWStr) return nativePointer(traits_, LPWStr);
    if (charSet_ == CharSet::Auto) return unsettled();
    if (!as) return nativePointer(traits_, charSet_ == CharSet::Unicode ? LPWStr : LPUTF8Str);
    return isByValue(*as, ByValTStr) ? inlineArrayOf(nativeChar(charSizeOf(charSet_, traits_)), *as) : unsettled();
  }

  static bool isByValue(const MarshalAs& as, UnmanagedType form) {
    return as.type == form && as.sizeConst.value_or(0) > 0;
  }

  NativeField ofArray(const TypeRef& array, const std::optional<MarshalAs>& as) const {
    const TypeRef& element = array.element();
    const TypeRef& number = withoutEnum(element);
    const bool isNumber = isInteger(number) || isFloat(number) || number.is(Primitive::NInt);
    if (array.number > 1) return unsettled();
    if (!as) {
      if (element.is(Primitive::String) || element.is(Primitive::Object)) {
        return refused(Cause::Reason::UnmarshalableElements);
      }
      return isNumber ? nativePointer(traits_, &number == &element ? SafeArray : LPArray) : unsettled();
    }
    if (!isByValue(*as, ByValArray)) return unsettled();
    if (isNumber) {
      NativeField copy =
          ofScalar(number, as->arraySubType ? std::optional(MarshalAs{*as->arraySubType}) : std::nullopt);
      return copy.obstacle ? copy : inlineArrayOf(std::move(copy), *as);
    }
    if (!isStruct(element) || as->arraySubType.value_or(Struct) != Struct) return unsettled();
    MethodTable& table = loader_.tableOf(&element);
    checkLoading(table, loader_);
    if (table.error) return unknownField(Cause::Reason::UnloadableOrUnknownFieldType);
    NativeField inlined = ofStruct(table);
    return inlined.obstacle ? inlined : inlineArrayOf(std::move(inlined), *as);
  }

  static NativeField ofStruct(MethodTable& table) {
    if (!table.hasLayout()) return refused(Cause::Reason::AutoStruct);
    if (isFramework(*table.type, "System.Decimal")) return unsettled();
    // IL2CPP writes no twin for an instantiation. It may take a bool or a char with a MarshalAs for blittable.
    if (table.decl().isGeneric() && table.notBlittable) {
      const bool isSure = table.hasReferences || isFramework(*table.type, "System.Nullable`1");
      return isSure ? refused(Cause::Reason::NonBlittableGenericStruct) : unsettled();
    }
    return nativeStruct(table);
  }

  NativeField ofClass(const TypeRef& type, const std::optional<MarshalAs>& as) const {
    const ClassRole role = roleOf(type);
    if (role == ClassRole::Unknown) return unknownField(Cause::Reason::UnknownFieldType);
    if (role == ClassRole::Delegate && (!as || as->type == FunctionPtr) && hasPlainSignature(type)) {
      return nativePointer(traits_, FunctionPtr);
    }
    if (as || type.kind != TypeRef::Kind::Named) return unsettled();
    if (role == ClassRole::SafeHandle) return nativePointer(traits_, SysInt);
    // A class with a layout is stored inline in some twins, and as a pointer in others.
    const bool isRefused = role == ClassRole::Ordinary && type.decl->definition().layout == LayoutKind::Auto &&
                           !isFramework(type, "System.Text.StringBuilder");
    return isRefused ? refused(Cause::Reason::AutoClass) : unsettled();
  }

  /// A delegate spoils the type that holds it if one of its parameters cannot be marshaled.
  static bool hasPlainSignature(const TypeRef& delegate) {
    const auto isPlain = [](const NativeParameter& parameter) {
      const TypeRef& type = *parameter.type;
      return type.is(Primitive::Void) || type.is(Primitive::String) || categoryOf(type) == FieldCategory::Scalar;
    };
    const std::optional<Signature> signature = signatureOf(delegate);
    return signature && !signature->problem && isPlain(signature->result) &&
           std::ranges::all_of(signature->parameters, isPlain);
  }

  ClassLoader& loader_;
  const RuntimeTraits& traits_;
  CharSet charSet_;
};

}  // namespace

std::vector<NativeField> Il2Cpp::marshalFields(const MethodTable& type, ClassLoader& loader) const {
  if (!type.hasLayout()) return {};
  const Il2CppFieldMarshaler marshaler(type, loader);
  std::vector<NativeField> natives;
  natives.reserve(type.ownFields().size());
  for (const FieldLayout& field : type.ownFields()) natives.push_back(marshaler.of(field));
  return natives;
}

}  // namespace clrlayout::engine
