#pragma once

#include <optional>

#include "layout/engine/loader/class_loader.h"
#include "layout/engine/marshaling/native_field.h"

namespace clrlayout::engine {

/// Decides what one field becomes in native memory. The virtual steps are those in which .NET Framework differs.
class FieldMarshaler {
 public:
  /// `field` is one of the own fields of `owner`.
  FieldMarshaler(const FieldLayout& field, const MethodTable& owner, ClassLoader& loader)
      : field_(field), as_(field.decl->marshalAs), charSet_(owner.definition->charSet), loader_(loader) {}
  virtual ~FieldMarshaler() = default;

  NativeField run() const;

 protected:
  virtual NativeField ofReference(const TypeRef& type) const;
  virtual NativeField ofDecimal(const TypeRef& type) const;
  /// Gets any struct but decimal and DateTime, in a field whose MarshalAs allows a struct.
  virtual NativeField ofNestedStruct(MethodTable& nested) const;
  virtual NativeField ofString() const;
  /// Gets a class, interface or delegate that is not generic, and is not known to fail to load.
  virtual NativeField ofClass(MethodTable& type) const;
  virtual NativeField ofElement(const TypeRef& type, std::optional<UnmanagedType> subType) const;
  /// Tells whether an array's elements may be of a generic type that is not blittable.
  virtual bool takesAnyGenericElement() const { return false; }

  const FieldLayout& field() const { return field_; }
  const RuntimeTraits& traits() const { return loader_.traits; }

  /// These two test the field's MarshalAs.
  bool is(UnmanagedType form) const { return as_ && as_->type == form; }
  bool isDefaultOr(UnmanagedType form) const { return !as_ || as_->type == form; }

  static NativeField unfit() { return badField(Cause::Reason::UnfitMarshalAs); }
  static NativeField inlineStruct(MethodTable& nested);
  NativeField comPointer(UnmanagedType form = UnmanagedType::Interface) const;
  /// Repeats `element` by the field's SizeConst.
  NativeField inlineElements(NativeField element) const;

 private:
  NativeField ofStruct(const TypeRef& type) const;
  NativeField ofObject() const;
  NativeField ofOrdinaryClass(MethodTable& type) const;
  NativeField ofArray(const TypeRef& element) const;
  NativeField ofElementValue(const TypeRef& type, std::optional<UnmanagedType> subType) const;
  NativeField ofStructElement(MethodTable& element) const;
  NativeField ofReferenceElement(const TypeRef& type) const;

  NativeField textPointer(std::optional<UnmanagedType> stated) const;
  NativeField variant() const;
  MethodTable& load(const TypeRef& type) const;

  const FieldLayout& field_;
  const std::optional<MarshalAs>& as_;
  CharSet charSet_;
  ClassLoader& loader_;
};

}  // namespace clrlayout::engine
