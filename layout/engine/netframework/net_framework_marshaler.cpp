// The marshaler of .NET Framework, as its differences from CoreCLR's. Today's runtime decides fields and parameters in
// one function. This one has a function for fields alone, which accepts a slightly different set of them:
//
//     field                          here                    on CoreCLR
//     DateTimeOffset                 8 bytes                 a bad field, since it is Auto
//     [MarshalAs(AnsiBStr)] string   a bad field             a pointer
//     a struct with a bad field      a bad field in turn     inline, with one byte for the bad field
//
// Source: ParseNativeType in fieldmarshaler.cpp.

#include "layout/engine/coreclr/field_marshaler.h"
#include "layout/engine/field_types.h"
#include "layout/engine/netframework/net_framework.h"

namespace clrlayout::engine {
namespace {

class NetFrameworkFieldMarshaler final : public FieldMarshaler {
 public:
  using FieldMarshaler::FieldMarshaler;

 private:
  /// It looks at the field's signature, and not at the type argument. pin:MarshaledGenerics
  NativeField ofReference(const TypeRef& type) const override {
    if (field().decl->type->kind == TypeRef::Kind::Parameter) return badField(Cause::Reason::ReferenceTypeParameter);
    return FieldMarshaler::ofReference(type);
  }

  /// The native DECIMAL is aligned to 8, though the managed decimal is four ints. pin:MarshaledKnownStructs
  NativeField ofDecimal(const TypeRef& /*type*/) const override { return nativeBuiltInStruct(16, 8); }

  /// No struct is refused for its name or its size. pin:MarshaledKnownStructs pin:NestedStructLimit pin:WordStructs
  NativeField ofNestedStruct(MethodTable& nested) const override {
    if (nested.info.isMarshaledAsWord) return nativeInteger(field().size, UnmanagedType::Struct);
    if (isFramework(*nested.type, "System.DateTimeOffset")) return nativeInteger(8, UnmanagedType::I8);
    return inlineStruct(nested);
  }

  /// pin:MarshaledStrings
  NativeField ofString() const override {
    using enum UnmanagedType;
    if (is(AnsiBStr) || is(TBStr)) return unfit();
    if (is(HString)) return nativePointer(traits(), HString);
    return is(Interface) ? comPointer() : FieldMarshaler::ofString();
  }

  /// pin:MarshaledClasses
  NativeField ofClass(MethodTable& type) const override {
    using enum UnmanagedType;
    const ClassRole role = roleOf(*type.type);
    // An interface is a COM pointer whatever its MarshalAs says.
    if (role == ClassRole::Interface) return comPointer();
    if (role == ClassRole::Delegate && is(IDispatch)) return unfit();
    if (isFramework(*type.type, "System.Array") && !is(Interface) && !is(SafeArray)) {
      // For compatibility, the elements of an untyped array are taken to be BSTRs.
      return is(ByValArray) ? inlineElements(nativePointer(traits(), BStr)) : unfit();
    }
    return FieldMarshaler::ofClass(type);
  }

  /// While a generic type loads, one class stands in for every reference-type argument. So the elements of a `T[]` are
  /// COM pointers, whatever T is. pin:MarshaledGenerics
  NativeField ofElement(const TypeRef& type, std::optional<UnmanagedType> subType) const override {
    const TypeRef& written = *field().decl->type;
    const bool isOfParameter =
        written.kind == TypeRef::Kind::Array && written.element().kind == TypeRef::Kind::Parameter;
    if (isOfParameter && categoryOf(type) == FieldCategory::Reference) return comPointer();
    return FieldMarshaler::ofElement(type, subType);
  }

  bool takesAnyGenericElement() const override { return true; }
};

}  // namespace

NativeField NetFramework::marshalField(const FieldLayout& field, const MethodTable& owner, ClassLoader& loader) const {
  return NetFrameworkFieldMarshaler(field, owner, loader).run();
}

// This marshaler asks IsStructMarshalable about a nested type, though not about the elements of an array. A struct that
// fails is a bad field. A class that fails is taken for a COM object, unless a MarshalAs rules that out.
// pin:NestedBadField
std::optional<NativeField> NetFramework::replaceBadNestedType(const FieldLayout& field,
                                                              const NativeField& native) const {
  if (field.type->kind == TypeRef::Kind::Array) return std::nullopt;
  if (field.category == FieldCategory::Reference && !field.decl->marshalAs) {
    return nativePointer(traits, UnmanagedType::Interface);
  }
  return NativeField{.obstacle = native.inlined->obstacle};
}

}  // namespace clrlayout::engine
