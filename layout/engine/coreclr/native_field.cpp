// What CoreCLR's marshaler makes of a field that is not a scalar, by its type and its MarshalAs.

#include "layout/engine/native_field.h"

#include <algorithm>

#include "layout/engine/field_types.h"
#include "layout/engine/stages.h"
#include "layout/support/limits.h"

namespace clrlayout::engine {
namespace {

constexpr std::string_view kUnfitForm = "has a MarshalAs that does not fit its type";
constexpr std::string_view kUnknownType = "has a type that is not fully known";
constexpr NativeField kOleDate{.size = 8, .alignment = 8, .form = NativeForm::Float};

class FieldMarshaler {
 public:
  FieldMarshaler(const FieldLayout& field, const Subject& owner, Subjects& subjects)
      : field_(field),
        as_(field.decl->marshalAs),
        charSet_(owner.definition->charSet),
        subjects_(subjects),
        rules_(subjects.rules) {}

  NativeField run() const {
    const TypeRef& type = *field_.type;
    switch (field_.category) {
      case FieldCategory::Scalar: return marshalScalar(withoutEnum(type), as_, charSet_, rules_);
      case FieldCategory::ByRef: return badField("is a ref field");
      case FieldCategory::Struct: return ofStruct(type);
      default: break;
    }
    if (rules_.hasEarlyMarshaler && field_.decl->type->kind == TypeRef::Kind::Parameter) {
      return badField("is a type parameter that stands for a reference");
    }
    if (type.is(Primitive::String)) return ofString();
    if (type.is(Primitive::Object)) return ofObject();
    return type.kind == TypeRef::Kind::Array ? ofArray(type.element()) : ofClass(type);
  }

 private:
  using enum UnmanagedType;

  bool is(UnmanagedType form) const { return as_ && as_->type == form; }
  bool isDefaultOr(UnmanagedType form) const { return !as_ || as_->type == form; }

  NativeField onWindows(NativeField field, std::string_view otherwise) const {
    return rules_.hasCom ? field : badField(otherwise);
  }

  NativeField comPointer() const {
    return onWindows(nativePointer(rules_), "would be a COM interface pointer, which only Windows marshals");
  }

  NativeField variant() const {
    return onWindows({.size = 8 + 2 * rules_.pointerSize, .alignment = 8, .form = NativeForm::Struct},
                     "would be a VARIANT, which only Windows marshals");
  }

  /// DECIMAL is 8-aligned even where the managed decimal is four ints.
  NativeField nativeDecimal(const TypeRef& type) const {
    if (rules_.hasEarlyMarshaler) return {.size = 16, .alignment = 8, .form = NativeForm::Struct};
    return nativeStruct(subjects_.of(&type));
  }

  NativeField inlineElements(const NativeField& element) const {
    const std::int64_t count = as_->sizeConst.value_or(1);
    if (count <= 0) return badField("has a SizeConst of 0");
    return element.obstacle ? element : repeated(element, count);
  }

  /// The obstacle that a type is to the marshaler, which loads it.
  std::optional<NativeField> loadingFault(Subject& type) const {
    checkLoading(type, subjects_);
    if (!type.error) return std::nullopt;
    if (type.error->kind == LayoutError::Kind::Unresolved) return unknownField(kUnknownType);
    return NativeField{.obstacle = NativeObstacle::Kind::Throws, .reason = "has a type that fails to load"};
  }

  NativeField ofStruct(const TypeRef& type) const {
    constexpr Bytes kLargestNested = 0xFFF0;
    constexpr std::array<std::string_view, 6> kParametersOnly{"System.Runtime.InteropServices.HandleRef",
                                                              "System.Runtime.InteropServices.ArrayWithOffset",
                                                              "System.ArgIterator",
                                                              "System.RuntimeTypeHandle",
                                                              "System.RuntimeFieldHandle",
                                                              "System.RuntimeMethodHandle"};
    const bool isDecimal = isFramework(type, "System.Decimal");
    if (isDecimal && is(Currency)) return nativeInteger(8);
    if (!isDefaultOr(Struct)) return badField(kUnfitForm);
    if (isDecimal) return nativeDecimal(type);
    if (isFramework(type, "System.DateTime")) return kOleDate;

    Subject& nested = subjects_.of(&type);
    if (nested.isMarshaledAsWord) return nativeInteger(field_.size);
    if (rules_.hasEarlyMarshaler) {
      if (isFramework(type, "System.DateTimeOffset")) return nativeInteger(8);
    } else if (std::ranges::any_of(kParametersOnly, [&](std::string_view name) { return isFramework(type, name); })) {
      return badField("has a type that is marshaled only as a parameter");
    } else if (rules_.hasCom && isFramework(type, "System.Drawing.Color")) {
      return badField("is a Color, which Windows marshals only in COM calls");
    } else if (field_.size > kLargestNested) {
      return badField("is a struct of more than 65,520 bytes, in a type that is not blittable");
    }
    return nested.hasLayout() ? nativeStruct(nested) : badField("is a struct with auto layout");
  }

  NativeField ofString() const {
    if (!as_) return nativePointer(rules_);
    switch (as_->type) {
      case ByValTStr: return inlineElements(nativeInteger(charSizeOf(charSet_, rules_)));
      case LPStr:
      case LPWStr:
      case LPTStr:
      case LPUTF8Str:
      case BStr: return nativePointer(rules_);
      case AnsiBStr:
      case TBStr: return rules_.hasEarlyMarshaler ? badField(kUnfitForm) : nativePointer(rules_);
      case HString:
      case Interface: return rules_.hasEarlyMarshaler ? nativePointer(rules_) : badField(kUnfitForm);
      default: return badField(kUnfitForm);
    }
  }

  NativeField ofObject() const {
    if (isDefaultOr(IUnknown) || is(IDispatch) || is(Interface)) return comPointer();
    return is(Struct) ? variant() : badField(kUnfitForm);
  }

  NativeField ofClass(const TypeRef& type) const {
    if (type.kind != TypeRef::Kind::Named) return unknownField(kUnknownType);
    Subject& subject = subjects_.of(&type);
    const std::optional<NativeField> fault = loadingFault(subject);
    if (fault && fault->obstacle == NativeObstacle::Kind::Throws) return *fault;
    if (!type.arguments.empty()) return badField("is a generic class, interface or delegate");
    if (is(Interface)) return comPointer();

    switch (roleOf(type)) {
      case ClassRole::Unknown: return unknownField(kUnknownType);
      case ClassRole::Interface: return !as_ || rules_.hasEarlyMarshaler ? comPointer() : badField(kUnfitForm);
      case ClassRole::Delegate:
        if (is(IDispatch) && !rules_.hasEarlyMarshaler) return comPointer();
        return isDefaultOr(FunctionPtr) ? nativePointer(rules_) : badField(kUnfitForm);
      case ClassRole::SafeHandle:
      case ClassRole::CriticalHandle: return !as_ ? nativePointer(rules_) : badField(kUnfitForm);
      case ClassRole::Ordinary: break;
    }
    return ofOrdinaryClass(subject, fault);
  }

  NativeField ofOrdinaryClass(Subject& subject, const std::optional<NativeField>& fault) const {
    const TypeRef& type = *subject.type;
    if (isFramework(type, "System.Text.StringBuilder")) return badField("is a StringBuilder");
    if (isFramework(type, "System.Array") && rules_.hasCom) {
      if (is(SafeArray)) return nativePointer(rules_);
      if (is(ByValArray)) return inlineElements(nativePointer(rules_));
      if (rules_.hasEarlyMarshaler) return badField(kUnfitForm);
    }
    if (type.decl->definition().layout == LayoutKind::Auto) {
      return as_ ? badField(kUnfitForm) : onWindows(nativePointer(rules_), "is a class with auto layout");
    }
    if (!isDefaultOr(Struct)) return badField(kUnfitForm);
    for (const TypeLayout* level = &subject; level != nullptr && !fault && subject.isBlittable(); level = level->base) {
      // The runtime never sets the alignment of such a class, and then uses it.
      if (level->reordered)
        return unknownField("is a blittable class that was reordered, on which the runtime crashes");
    }
    return fault.value_or(nativeStruct(subject));
  }

  NativeField ofArray(const TypeRef& element) const {
    constexpr Bytes kLargestElement = 65'535;
    const TypeRef* named = &element;
    while (named->kind != TypeRef::Kind::Named && !named->arguments.empty()) named = &named->element();
    if (named->kind == TypeRef::Kind::Named) {
      Subject& subject = subjects_.of(named);
      const std::optional<NativeField> fault = loadingFault(subject);
      if (fault && (fault->obstacle == NativeObstacle::Kind::Throws || (subject.isValueType() && is(ByValArray))))
        return *fault;
      if (!fault && isStruct(element) && subject.managed->size > kLargestElement) {
        return {.obstacle = NativeObstacle::Kind::Throws, .reason = "is an array whose elements are too large"};
      }
    }
    if (is(ByValArray)) return inlineElements(ofElement(element, as_->arraySubType));
    if (!isDefaultOr(SafeArray)) return badField(kUnfitForm);
    if (!rules_.hasCom) return badField("is an array without MarshalAs(ByValArray), which only Windows marshals");
    const NativeField checked = ofElement(element, std::nullopt);
    return checked.obstacle == NativeObstacle::Kind::BadField ? checked : nativePointer(rules_);
  }

  NativeField ofElement(const TypeRef& type, std::optional<UnmanagedType> subType) const {
    const TypeRef& written = *field_.decl->type;
    if (rules_.hasEarlyMarshaler && categoryOf(type) == FieldCategory::Reference &&
        written.kind == TypeRef::Kind::Array && written.element().kind == TypeRef::Kind::Parameter) {
      // All reference-type arguments are one and the same class to it.
      return nativePointer(rules_);
    }
    if (type.kind == TypeRef::Kind::Pointer) {
      // The runtime measures what is pointed to.
      const TypeRef& pointee = type.element();
      if (pointee.kind == TypeRef::Kind::Primitive && pointee.primitive <= Primitive::Double) {
        return pointee.is(Primitive::Void) ? unknownField("is an array of void*") : ofElementValue(pointee, subType);
      }
    }
    return ofElementValue(type, subType);
  }

  NativeField ofElementValue(const TypeRef& type, std::optional<UnmanagedType> subType) const {
    constexpr std::string_view kUnfitElement = "is an array whose ArraySubType does not fit its elements";
    const auto isOneOf = [&](std::initializer_list<UnmanagedType> forms) {
      return !subType || std::ranges::count(forms, *subType) > 0;
    };
    if (type.is(Primitive::String)) {
      return isOneOf({LPStr, LPWStr, LPTStr, BStr}) ? nativePointer(rules_) : badField(kUnfitElement);
    }
    if (type.is(Primitive::Object)) {
      if (subType == IUnknown) return nativePointer(rules_);
      if (subType == Struct) return variant();
      return isOneOf({IDispatch, Interface}) ? comPointer() : badField(kUnfitElement);
    }
    if (const TypeRef& scalar = withoutEnum(type); scalar.kind == TypeRef::Kind::Primitive) {
      // A subtype that does not fit a scalar is ignored.
      const NativeField stated = marshalScalar(scalar, MarshalAs{.type = subType.value_or(Struct)}, charSet_, rules_);
      return stated.obstacle ? marshalScalar(scalar, std::nullopt, charSet_, rules_) : stated;
    }
    if (isFramework(type, "System.DateTime")) return isOneOf({Struct}) ? kOleDate : badField(kUnfitElement);
    if (isFramework(type, "System.Decimal")) {
      if (subType == Currency && rules_.hasCom) return nativeInteger(8);
      return isOneOf({Struct}) ? nativeDecimal(type) : badField(kUnfitElement);
    }
    return isStruct(type) ? ofStructElement(subjects_.of(&type)) : ofOtherElement(type);
  }

  NativeField ofStructElement(Subject& element) const {
    if (element.error) return unknownField(kUnknownType);
    if (element.decl().isGeneric() && !element.isBlittable() && !rules_.hasEarlyMarshaler) {
      return badField("is an array of a generic struct that is not blittable");
    }
    if (!element.hasLayout())
      return unknownField("is an array of a struct with auto layout, which the runtime misreads");
    return nativeStruct(element);
  }

  NativeField ofOtherElement(const TypeRef& type) const {
    constexpr std::string_view kUnfitArray = "is an array whose elements cannot be marshaled";
    if (type.kind == TypeRef::Kind::Unresolved) return unknownField(kUnknownType);
    if (type.kind != TypeRef::Kind::Named || !rules_.hasCom) return badField(kUnfitArray);
    if (!type.arguments.empty() && !rules_.hasEarlyMarshaler) return badField(kUnfitArray);
    const ClassRole role = roleOf(type);
    if (role == ClassRole::Unknown) return unknownField(kUnknownType);
    return role == ClassRole::SafeHandle || role == ClassRole::CriticalHandle ? badField(kUnfitArray)
                                                                              : nativePointer(rules_);
  }

  const FieldLayout& field_;
  const std::optional<MarshalAs>& as_;
  CharSet charSet_;
  Subjects& subjects_;
  const Rules& rules_;
};

}  // namespace

ClassRole roleOf(const TypeRef& type) {
  const TypeRef* level = &type;
  for (int depth = 0; depth <= limits::kDependencyDepth; ++depth) {
    if (level == nullptr || level->is(Primitive::Object)) return ClassRole::Ordinary;
    if (level->kind != TypeRef::Kind::Named) break;
    if (level->decl->kind == TypeKind::Interface) return ClassRole::Interface;
    if (level->decl->kind == TypeKind::Delegate || isFramework(*level, "System.Delegate")) return ClassRole::Delegate;
    if (isFramework(*level, "System.Runtime.InteropServices.SafeHandle")) return ClassRole::SafeHandle;
    if (isFramework(*level, "System.Runtime.InteropServices.CriticalHandle")) return ClassRole::CriticalHandle;
    level = level->decl->definition().base;
  }
  return ClassRole::Unknown;
}

NativeField marshalField(const FieldLayout& field, const Subject& owner, Subjects& subjects) {
  return FieldMarshaler(field, owner, subjects).run();
}

}  // namespace clrlayout::engine
