// Decides what NativeAOT's marshaler makes of a field. Numbers, strings and structs become what they do on CoreCLR. It
// knows fewer of the other forms, and no SAFEARRAY:
//
//     field                                              becomes
//     char c, under CharSet.Auto                         2 bytes, on every system
//     [MarshalAs(ByValArray, SizeConst = 3)] short*[] p  3 pointers
//     [MarshalAs(ByValArray, SizeConst = 4)] int[,] m    a bad field
//     int[] a                                            a bad field, on Windows too
//
// A field is bad here if converting it always throws. Marshal.SizeOf overlooks some of those, but no value of such a
// type ever reaches native code.
//
// Source: GetMarshallerKind, GetArrayElementMarshallerKind and GetNativeTypeFromMarshallerKind in MarshalHelpers.cs.
// pin:AotScalars pin:AotReferences pin:AotArrays

#include "layout/engine/field_types.h"
#include "layout/engine/loader/stages.h"
#include "layout/engine/nativeaot/native_aot.h"

namespace clrlayout::engine {
namespace {

class AotFieldMarshaler {
 public:
  AotFieldMarshaler(const FieldLayout& field, const MethodTable& owner, ClassLoader& loader)
      : field_(field),
        as_(field.decl->marshalAs),
        charSet_(owner.definition->charSet),
        loader_(loader),
        traits_(loader.traits) {}

  NativeField run() const {
    const TypeRef& type = *field_.type;
    if (is(CustomMarshaler)) return unfit();
    switch (field_.category) {
      case FieldCategory::Scalar: return marshalScalarField(field_, charSet_, traits_);
      case FieldCategory::ByRef: return unknownField(Reason::RefOnNativeAot);
      case FieldCategory::Struct: return ofStruct(type);
      case FieldCategory::Reference: break;
    }
    if (type.is(Primitive::String)) return ofString();
    if (type.is(Primitive::Object)) return ofObject();
    if (type.kind == TypeRef::Kind::Array) return ofArray(type);
    return type.kind == TypeRef::Kind::Named ? ofClass(type) : unknownField(Reason::UnknownFieldType);
  }

 private:
  using Reason = Cause::Reason;
  using enum UnmanagedType;

  bool is(UnmanagedType form) const { return as_ && as_->type == form; }
  bool isDefaultOr(UnmanagedType form) const { return !as_ || as_->type == form; }
  static NativeField unfit() { return badField(Reason::UnfitMarshalAs); }

  NativeField ofStruct(const TypeRef& type) const {
    if (type.decl->isRefStruct) return unknownField(Reason::RefOnNativeAot);
    if (isFramework(type, "System.Decimal") && is(Currency)) return nativeInteger(8, Currency);
    if (isHandleRef(type)) return !as_ ? nativePointer(traits_, SysInt) : unfit();
    if (isFramework(type, "System.ArgIterator")) return badField(Reason::ParameterOnlyType);
    if (!isDefaultOr(Struct)) return unfit();
    if (isFramework(type, "System.DateTime")) return nativeFloat(8);
    MethodTable& nested = loader_.tableOf(&type);
    return nested.hasLayout() ? nativeStruct(nested) : badField(Reason::AutoStruct);
  }

  static bool isHandleRef(const TypeRef& type) { return isFramework(type, "System.Runtime.InteropServices.HandleRef"); }

  NativeField ofString() const {
    if (is(ByValTStr)) return inlineElements(nativeChar(charSizeOf(charSet_, traits_)));
    const bool isPointer = !as_ || isTextPointer(as_->type);
    return isPointer ? nativeText(as_ ? std::optional(as_->type) : std::nullopt, charSet_, traits_) : unfit();
  }

  /// On Windows, whatever does not ask for an interface pointer gets a VARIANT.
  NativeField ofObject() const {
    if (is(AsAny)) return unfit();
    const bool isPointer = isDefaultOr(IUnknown) || is(Interface);
    if (!traits_.marshaler.hasCom) {
      return badField(isPointer ? Reason::ComPointerOutsideWindows : Reason::VariantOutsideWindows);
    }
    return isPointer ? nativePointer(traits_, IUnknown) : nativeVariant(traits_);
  }

  NativeField ofClass(const TypeRef& type) const {
    const ClassRole role = roleOf(type);
    if (role == ClassRole::Interface && type.arguments.empty()) {
      // On Windows the stub for an interface throws in some cases, and no rule is known for which.
      if (traits_.marshaler.hasCom) return unknownField(Reason::UnsettledOnNativeAot);
      return badField(Reason::ComPointerOutsideWindows);
    }
    if (role == ClassRole::Unknown) return unknownField(Reason::UnknownFieldType);
    if (role == ClassRole::SafeHandle || role == ClassRole::CriticalHandle) return badField(Reason::HandleOnNativeAot);
    if (!type.arguments.empty()) return badField(Reason::GenericClass);
    if (role == ClassRole::Delegate) return isDefaultOr(FunctionPtr) ? nativePointer(traits_, FunctionPtr) : unfit();
    if (isFramework(type, "System.Text.StringBuilder")) {
      const bool fits = !as_ || is(LPStr) || is(LPWStr);
      return fits ? nativeText(as_ ? std::optional(as_->type) : std::nullopt, charSet_, traits_) : unfit();
    }
    if (type.decl->definition().layout == LayoutKind::Auto) return badField(Reason::AutoClass);
    if (is(LPStruct)) return unknownField(Reason::UnsettledOnNativeAot);
    return isDefaultOr(Struct) ? inlined(type) : unfit();
  }

  /// The managed layout did not need a type that is behind a reference, but converting it does.
  NativeField inlined(const TypeRef& type) const {
    MethodTable& table = checkLoading(loader_.tableOf(&type), loader_);
    if (failsToLoad(table)) {
      // The stub trips over the type when it reads a field, so one that declares none may get through.
      const bool hasOwnFields = !type.decl->definition().fields.empty();
      return hasOwnFields ? badField(Reason::FieldTypeFailsToLoad) : unknownField(Reason::UnsettledOnNativeAot);
    }
    if (table.error) return unknownField(Reason::UnknownFieldType);
    return table.hasLayout() ? nativeStruct(table) : unknownField(Reason::AutoStructElements);
  }

  NativeField ofArray(const TypeRef& array) const {
    if (array.number > 1) return badField(Reason::RectangularArrayOnNativeAot);
    return is(ByValArray) ? inlineElements(ofElement(array.element())) : badField(Reason::SafeArrayOnNativeAot);
  }

  NativeField inlineElements(NativeField element) const {
    if (element.obstacle) return element;
    return as_->sizeConst.value_or(1) > 0 ? inlineArrayOf(std::move(element), *as_)
                                          : unknownField(Reason::UnsettledOnNativeAot);
  }

  NativeField ofElement(const TypeRef& type) const {
    const std::optional<UnmanagedType> subType = as_->arraySubType;
    const auto unfitSubType = [] { return badField(Reason::UnfitArraySubType); };
    if (type.is(Primitive::String)) {
      const bool fits = !subType || (isTextPointer(*subType) && subType != LPTStr);
      return fits ? nativeText(subType, charSet_, traits_) : unfitSubType();
    }
    const std::optional<FieldCategory> category = categoryOf(type);
    if (!category) return unknownField(Reason::UnknownFieldType);
    if (category == FieldCategory::Reference) return badField(Reason::UnmarshalableElements);
    if (category == FieldCategory::Struct) return ofStructElement(type);
    const TypeRef& scalar = withoutEnum(type);
    if (scalar.kind != TypeRef::Kind::Primitive) return subType ? unfitSubType() : nativeCopyOf(scalar, traits_);
    // An ArraySubType that does not fit a scalar is ignored, and so is VariantBool.
    NativeField stated = marshalScalar(scalar, MarshalAs{.type = subType.value_or(Struct)}, charSet_, traits_);
    const bool isIgnored = stated.obstacle || subType == VariantBool;
    return isIgnored ? marshalScalar(scalar, std::nullopt, charSet_, traits_) : std::move(stated);
  }

  NativeField ofStructElement(const TypeRef& type) const {
    const std::optional<UnmanagedType> subType = as_->arraySubType;
    const bool isDecimal = isFramework(type, "System.Decimal");
    const bool isDateTime = isFramework(type, "System.DateTime");
    if (isHandleRef(type)) return nativePointer(traits_, SysInt);
    if (subType == LPStruct && (isDecimal || isFramework(type, "System.Guid"))) {
      return unknownField(Reason::UnsettledOnNativeAot);
    }
    NativeField element = isDateTime ? nativeFloat(8) : inlined(type);
    // The ArraySubType is not looked at for a struct that is converted field by field.
    const bool isChecked = isDecimal || isDateTime || (element.inlined != nullptr && element.inlined->isBlittable());
    return isChecked && subType && subType != Struct ? badField(Reason::UnfitArraySubType) : std::move(element);
  }

  const FieldLayout& field_;
  const std::optional<MarshalAs>& as_;
  CharSet charSet_;
  ClassLoader& loader_;
  const RuntimeTraits& traits_;
};

}  // namespace

std::vector<NativeField> NativeAot::marshalFields(const MethodTable& type, ClassLoader& loader) const {
  std::vector<NativeField> natives;
  if (!type.hasLayout()) return natives;
  natives.reserve(type.ownFields().size());
  const bool isExtended =
      type.definition->layout == LayoutKind::CStruct || type.definition->layout == LayoutKind::CUnion;
  for (const FieldLayout& field : type.ownFields()) {
    NativeField native = AotFieldMarshaler(field, type, loader).run();
    // An extended layout is passed as it is, though Marshal.OffsetOf answers as if it were converted.
    // pin:AotExtendedLayouts
    const bool isResized = native.inlined != nullptr
                               ? !native.inlined->isBlittable()
                               : native.obstacle || native.size != field.size || native.alignment != field.alignment;
    const bool hasHugeElements = field.type->kind == TypeRef::Kind::Array && native.inlined != nullptr &&
                                 native.inlined->managed->size > quirks_.largestSafeElement;
    const bool isUnsettled = (isExtended && isResized) || hasHugeElements;
    natives.push_back(isUnsettled ? unknownField(Cause::Reason::UnsettledOnNativeAot) : std::move(native));
  }
  return natives;
}

}  // namespace clrlayout::engine
