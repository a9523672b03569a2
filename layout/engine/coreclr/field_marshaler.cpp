// Decides what CoreCLR's marshaler makes of a field. It is a table with two keys: the field's type chooses a function
// below, and the field's MarshalAs chooses a line in that function. Without a MarshalAs, the type's default applies.
//
//     field                                          becomes
//     bool b                                         a 4-byte BOOL
//     string s                                       a pointer to text in the CharSet of the enclosing type
//     [MarshalAs(ByValTStr, SizeConst = 5)] string   5 characters, inline
//     Point p, a Sequential struct or class          the native layout of Point, inline
//     [MarshalAs(ByValArray, SizeConst = 3)] bool[]  3 BOOLs, inline
//     object o                                       a COM pointer on Windows, and a bad field elsewhere
//     [MarshalAs(I8)] int n                          a bad field, since numbers are never converted
//
// Nothing here needs the size of another type. A field that stores one inline only names it, and stage 3 lays that type
// out before it places this field.
//
// Source: MarshalInfo::MarshalInfo in mlinfo.cpp makes the choice, for parameters as for fields. ParseNativeType in
// fieldmarshaler.cpp turns that into a size.

#include "layout/engine/coreclr/field_marshaler.h"

#include <algorithm>
#include <array>
#include <utility>

#include "layout/engine/field_types.h"
#include "layout/engine/loader/stages.h"

namespace clrlayout::engine {
namespace {

/// A DateTime becomes an OLE Automation date, which is a double.
NativeField oleDate() {
  return nativeFloat(8);
}

/// A Currency is a 64-bit integer that counts ten-thousandths.
NativeField oleCurrency() {
  return nativeInteger(8, UnmanagedType::Currency);
}

NativeField fieldOfUnknownType() {
  return unknownField(Cause::Reason::UnknownFieldType);
}

NativeField fieldOfUnloadableType() {
  return obstructedField(NativeObstacle::Kind::Throws, Cause::Reason::FieldTypeFailsToLoad);
}

/// The runtime has marshalers for these structs as parameters, and refuses them as fields.
bool isForParametersOnly(const TypeRef& type) {
  constexpr std::array<std::string_view, 6> kNames{"System.Runtime.InteropServices.HandleRef",
                                                   "System.Runtime.InteropServices.ArrayWithOffset",
                                                   "System.ArgIterator",
                                                   "System.RuntimeTypeHandle",
                                                   "System.RuntimeFieldHandle",
                                                   "System.RuntimeMethodHandle"};
  return std::ranges::any_of(kNames, [&](std::string_view name) { return isFramework(type, name); });
}

}  // namespace

NativeField FieldMarshaler::run() const {
  const TypeRef& type = *field_.type;
  switch (field_.category) {
    case FieldCategory::Scalar: return marshalScalarField(field_, charSet_, traits());
    case FieldCategory::ByRef: return badField(Cause::Reason::RefField);
    case FieldCategory::Struct: return ofStruct(type);
    case FieldCategory::Reference: break;
  }
  return ofReference(type);
}

// Structs. pin:MarshaledKnownStructs

NativeField FieldMarshaler::ofStruct(const TypeRef& type) const {
  const bool isDecimal = isFramework(type, "System.Decimal");
  if (isDecimal && is(UnmanagedType::Currency)) return oleCurrency();
  if (!isDefaultOr(UnmanagedType::Struct)) return unfit();
  if (isDecimal) return ofDecimal(type);
  if (isFramework(type, "System.DateTime")) return oleDate();
  return ofNestedStruct(loader_.tableOf(&type));
}

NativeField FieldMarshaler::ofDecimal(const TypeRef& type) const {
  return nativeStruct(loader_.tableOf(&type));
}

NativeField FieldMarshaler::ofNestedStruct(MethodTable& nested) const {
  // MarshalInfo refuses a struct with a larger managed size as "too complex". A blittable type never gets here, and so
  // may hold one. pin:NestedStructLimit
  constexpr Bytes kLargestNested = 0xFFF0;
  if (isForParametersOnly(*nested.type)) return badField(Cause::Reason::ParameterOnlyType);
  // Only a runtime with COM knows Color by name. Elsewhere it is a struct like any other. pin:MarshaledColor
  if (traits().marshaler.hasCom && isFramework(*nested.type, "System.Drawing.Color")) {
    return badField(Cause::Reason::Color);
  }
  return field_.size > kLargestNested ? badField(Cause::Reason::LargeNestedStruct) : inlineStruct(nested);
}

NativeField FieldMarshaler::inlineStruct(MethodTable& nested) {
  return nested.hasLayout() ? nativeStruct(nested) : badField(Cause::Reason::AutoStruct);
}

// References.

NativeField FieldMarshaler::ofReference(const TypeRef& type) const {
  if (type.is(Primitive::String)) return ofString();
  if (type.is(Primitive::Object)) return ofObject();
  if (type.kind == TypeRef::Kind::Array) return ofArray(type.element());
  if (type.kind != TypeRef::Kind::Named) return fieldOfUnknownType();
  MethodTable& loaded = load(type);
  if (failsToLoad(loaded)) return fieldOfUnloadableType();
  return type.arguments.empty() ? ofClass(loaded) : badField(Cause::Reason::GenericClass);
}

/// The managed layout did not need the class behind a reference, but the marshaler loads it.
MethodTable& FieldMarshaler::load(const TypeRef& type) const {
  MethodTable& table = loader_.tableOf(&type);
  checkLoading(table, loader_);
  return table;
}

/// pin:MarshaledStrings
NativeField FieldMarshaler::ofString() const {
  using enum UnmanagedType;
  if (!as_) return textPointer(std::nullopt);
  if (is(ByValTStr)) return inlineElements(nativeChar(charSizeOf(charSet_, traits())));
  return isTextPointer(as_->type) ? textPointer(as_->type) : unfit();
}

NativeField FieldMarshaler::textPointer(std::optional<UnmanagedType> stated) const {
  return nativeText(stated, charSet_, traits());
}

/// pin:MarshaledClasses
NativeField FieldMarshaler::ofObject() const {
  using enum UnmanagedType;
  // `object` has no interface of its own, so Interface means IUnknown.
  if (isDefaultOr(IUnknown) || is(Interface)) return comPointer(IUnknown);
  if (is(IDispatch)) return comPointer(IDispatch);
  return is(Struct) ? variant() : unfit();
}

NativeField FieldMarshaler::comPointer(UnmanagedType form) const {
  return traits().marshaler.hasCom ? nativePointer(traits(), form) : badField(Cause::Reason::ComPointerOutsideWindows);
}

NativeField FieldMarshaler::variant() const {
  if (!traits().marshaler.hasCom) return badField(Cause::Reason::VariantOutsideWindows);
  return nativeVariant(traits());
}

/// pin:MarshaledClasses
NativeField FieldMarshaler::ofClass(MethodTable& type) const {
  using enum UnmanagedType;
  if (is(Interface)) return comPointer();
  switch (roleOf(*type.type)) {
    case ClassRole::Unknown: return fieldOfUnknownType();
    case ClassRole::Interface: return !as_ ? comPointer() : unfit();
    case ClassRole::Delegate:
      if (is(IDispatch)) return comPointer(IDispatch);
      return isDefaultOr(FunctionPtr) ? nativePointer(traits(), FunctionPtr) : unfit();
    case ClassRole::SafeHandle:
    case ClassRole::CriticalHandle: return !as_ ? nativePointer(traits(), SysInt) : unfit();
    case ClassRole::Ordinary: break;
  }
  return ofOrdinaryClass(type);
}

NativeField FieldMarshaler::ofOrdinaryClass(MethodTable& type) const {
  using enum UnmanagedType;
  const bool hasCom = traits().marshaler.hasCom;
  if (isFramework(*type.type, "System.Text.StringBuilder")) return badField(Cause::Reason::StringBuilder);
  if (hasCom && is(SafeArray) && isFramework(*type.type, "System.Array")) return nativePointer(traits(), SafeArray);
  // A class without layout can only be a COM object. For that, its fields need not be known.
  if (type.decl().definition().layout == LayoutKind::Auto) {
    if (as_) return unfit();
    return hasCom ? comPointer() : badField(Cause::Reason::AutoClass);
  }
  if (!isDefaultOr(Struct)) return unfit();
  if (type.error) return fieldOfUnknownType();
  // NativeFieldDescriptor::AlignmentRequirement in fieldmarshaler.cpp takes a blittable type's alignment from the
  // C-style calculation, which never ran for a class that was reordered. pin:ReorderedBlittableClass
  for (const TypeLayout* level = &type; level != nullptr && type.isBlittable(); level = level->base) {
    if (level->reordered) return unknownField(Cause::Reason::ReorderedBlittableClass);
  }
  return nativeStruct(type);
}

// Arrays. Source: ArrayMarshalInfo::InitElementInfo in mlinfo.cpp. pin:MarshaledArrays

NativeField FieldMarshaler::ofArray(const TypeRef& element) const {
  using enum UnmanagedType;
  // Loading the array's type loads the type at the end of its elements, such as S in `S*[][]`.
  if (const TypeRef& innermost = withoutIndirections(element); innermost.kind == TypeRef::Kind::Named) {
    const MethodTable& loaded = load(innermost);
    if (failsToLoad(loaded)) return fieldOfUnloadableType();
    if (loaded.error && loaded.isValueType() && is(ByValArray)) return fieldOfUnknownType();
    // pin:MarshaledSizeLimits
    if (!loaded.error && isStruct(element) && loaded.managed->size > traits().largestArrayElement) {
      return obstructedField(NativeObstacle::Kind::Throws, Cause::Reason::LargeElements);
    }
  }
  if (is(ByValArray)) return inlineElements(ofElement(element, as_->arraySubType));
  if (!isDefaultOr(SafeArray)) return unfit();
  if (!traits().marshaler.hasCom) return badField(Cause::Reason::SafeArrayOutsideWindows);
  // A SAFEARRAY is one pointer whatever its elements are, provided that they can be marshaled.
  NativeField each = ofElement(element, std::nullopt);
  return each.has(NativeObstacle::Kind::BadField) ? std::move(each) : nativePointer(traits(), SafeArray);
}

NativeField FieldMarshaler::inlineElements(NativeField element) const {
  if (as_->sizeConst.value_or(1) <= 0) return badField(Cause::Reason::ZeroSizeConst);
  return element.obstacle ? std::move(element) : inlineArrayOf(std::move(element), *as_);
}

NativeField FieldMarshaler::ofElement(const TypeRef& type, std::optional<UnmanagedType> subType) const {
  // The runtime strips the pointer and measures what it points to, so an element of `short*[]` takes 2 bytes.
  // pin:PointerElements
  if (type.kind == TypeRef::Kind::Pointer) {
    const TypeRef& pointee = type.element();
    if (pointee.is(Primitive::Void)) return unknownField(Cause::Reason::VoidPointerElements);
    if (pointee.is(Primitive::Bool) || pointee.is(Primitive::Char) || isInteger(pointee) || isFloat(pointee)) {
      return ofElementValue(pointee, subType);
    }
  }
  return ofElementValue(type, subType);
}

NativeField FieldMarshaler::ofElementValue(const TypeRef& type, std::optional<UnmanagedType> subType) const {
  using enum UnmanagedType;
  const auto onlyAs = [&](std::initializer_list<UnmanagedType> forms, NativeField element) {
    const bool fits = !subType || std::ranges::count(forms, *subType) > 0;
    return fits ? std::move(element) : badField(Cause::Reason::UnfitArraySubType);
  };
  if (type.is(Primitive::String)) return onlyAs({LPStr, LPWStr, LPTStr, BStr}, textPointer(subType));
  if (type.is(Primitive::Object)) {
    // This is the one COM form that is measured on every system.
    if (subType == IUnknown) return nativePointer(traits(), IUnknown);
    if (subType == Struct) return variant();
    return onlyAs({IDispatch, Interface}, comPointer(subType == IDispatch ? IDispatch : IUnknown));
  }
  if (const TypeRef& scalar = withoutEnum(type); scalar.kind == TypeRef::Kind::Primitive) {
    // For compatibility, an ArraySubType that does not fit a scalar is ignored.
    NativeField stated = marshalScalar(scalar, MarshalAs{.type = subType.value_or(Struct)}, charSet_, traits());
    return stated.obstacle ? marshalScalar(scalar, std::nullopt, charSet_, traits()) : std::move(stated);
  }
  if (isFramework(type, "System.DateTime")) return onlyAs({Struct}, oleDate());
  if (isFramework(type, "System.Decimal")) {
    return subType == Currency && traits().marshaler.hasCom ? oleCurrency() : onlyAs({Struct}, ofDecimal(type));
  }
  return isStruct(type) ? ofStructElement(loader_.tableOf(&type)) : ofReferenceElement(type);
}

/// That generic elements are refused is known by measurement alone. pin:MarshaledGenerics
NativeField FieldMarshaler::ofStructElement(MethodTable& element) const {
  if (element.error) return fieldOfUnknownType();
  if (element.decl().isGeneric() && !element.isBlittable() && !takesAnyGenericElement()) {
    return badField(Cause::Reason::NonBlittableGenericElements);
  }
  // Nothing refuses an Auto struct here. NativeFieldDescriptor in fieldmarshaler.cpp requires a type with layout, and
  // reads layout information that this one does not have. No case can pin the result, which varies from run to run.
  return element.hasLayout() ? nativeStruct(element) : unknownField(Cause::Reason::AutoStructElements);
}

/// Such elements can only be COM objects, which handles are not.
/// Source: GetVarTypeForTypeHandle in fieldmarshaler.cpp. pin:MarshaledArrays
NativeField FieldMarshaler::ofReferenceElement(const TypeRef& type) const {
  if (type.kind == TypeRef::Kind::Unresolved) return fieldOfUnknownType();
  const bool mayBeComObject = type.kind == TypeRef::Kind::Named && traits().marshaler.hasCom &&
                              (type.arguments.empty() || takesAnyGenericElement());
  if (!mayBeComObject) return badField(Cause::Reason::UnmarshalableElements);
  const ClassRole role = roleOf(type);
  if (role == ClassRole::Unknown) return fieldOfUnknownType();
  const bool isHandle = role == ClassRole::SafeHandle || role == ClassRole::CriticalHandle;
  return isHandle ? badField(Cause::Reason::UnmarshalableElements) : comPointer();
}

}  // namespace clrlayout::engine
