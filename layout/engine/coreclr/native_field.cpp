// What CoreCLR's marshaler makes of a field that is not a scalar, by its type and its MarshalAs.

#include "layout/engine/native_field.h"

#include <algorithm>

#include "layout/engine/field_types.h"
#include "layout/engine/stages.h"
#include "layout/support/limits.h"

namespace clrlayout::engine {
namespace {

constexpr Cause::Reason kUnfitForm = Cause::Reason::UnfitMarshalAs;
constexpr Cause::Reason kUnknownType = Cause::Reason::UnknownFieldType;
constexpr NativeField kOleDate{.size = 8, .alignment = 8, .form = NativeForm::Float, .marshaledAs = UnmanagedType::R8};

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
      case FieldCategory::ByRef: return badField(Cause::Reason::RefField);
      case FieldCategory::Struct: return ofStruct(type);
      default: break;
    }
    if (rules_.hasEarlyMarshaler && field_.decl->type->kind == TypeRef::Kind::Parameter) {
      return badField(Cause::Reason::ReferenceTypeParameter);
    }
    if (type.is(Primitive::String)) return ofString();
    if (type.is(Primitive::Object)) return ofObject();
    return type.kind == TypeRef::Kind::Array ? ofArray(type.element()) : ofClass(type);
  }

 private:
  using enum UnmanagedType;

  bool is(UnmanagedType form) const { return as_ && as_->type == form; }
  bool isDefaultOr(UnmanagedType form) const { return !as_ || as_->type == form; }

  NativeField onWindows(NativeField field, Cause::Reason otherwise) const {
    return rules_.hasCom ? field : badField(otherwise);
  }

  NativeField comPointer(UnmanagedType form = Interface) const {
    return onWindows(nativePointer(rules_, form), Cause::Reason::ComPointerOutsideWindows);
  }

  NativeField variant() const {
    return onWindows(
        {.size = 8 + 2 * rules_.pointerSize, .alignment = 8, .form = NativeForm::Struct, .marshaledAs = Struct},
        Cause::Reason::VariantOutsideWindows);
  }

  /// DECIMAL is 8-aligned even where the managed decimal is four ints.
  NativeField nativeDecimal(const TypeRef& type) const {
    if (rules_.hasEarlyMarshaler)
      return {.size = 16, .alignment = 8, .form = NativeForm::Struct, .marshaledAs = Struct};
    return nativeStruct(subjects_.of(&type));
  }

  NativeField inlineElements(const NativeField& element) const {
    const std::int64_t count = as_->sizeConst.value_or(1);
    if (count <= 0) return badField(Cause::Reason::ZeroSizeConst);
    return element.obstacle ? element : repeated(element, count, as_->type);
  }

  /// The obstacle that a type is to the marshaler, which loads it.
  std::optional<NativeField> loadingFault(Subject& type) const {
    checkLoading(type, subjects_);
    if (!type.error) return std::nullopt;
    if (type.error->kind == LayoutError::Kind::Unresolved) return unknownField(kUnknownType);
    return NativeField{.obstacle = NativeObstacle::Kind::Throws, .reason = Cause::Reason::FieldTypeFailsToLoad};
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
    if (isDecimal && is(Currency)) return nativeInteger(8, Currency);
    if (!isDefaultOr(Struct)) return badField(kUnfitForm);
    if (isDecimal) return nativeDecimal(type);
    if (isFramework(type, "System.DateTime")) return kOleDate;

    Subject& nested = subjects_.of(&type);
    if (nested.isMarshaledAsWord) return nativeInteger(field_.size, Struct);
    if (rules_.hasEarlyMarshaler) {
      if (isFramework(type, "System.DateTimeOffset")) return nativeInteger(8, I8);
    } else if (std::ranges::any_of(kParametersOnly, [&](std::string_view name) { return isFramework(type, name); })) {
      return badField(Cause::Reason::ParameterOnlyType);
    } else if (rules_.hasCom && isFramework(type, "System.Drawing.Color")) {
      return badField(Cause::Reason::Color);
    } else if (field_.size > kLargestNested) {
      return badField(Cause::Reason::LargeNestedStruct);
    }
    return nested.hasLayout() ? nativeStruct(nested) : badField(Cause::Reason::AutoStruct);
  }

  NativeField ofString() const {
    const NativeField pointer =
        nativeString(as_ ? std::optional(as_->type) : std::nullopt, charSizeOf(charSet_, rules_), rules_);
    if (!as_) return pointer;
    switch (as_->type) {
      case ByValTStr: return inlineElements(nativeChar(charSizeOf(charSet_, rules_)));
      case LPStr:
      case LPWStr:
      case LPTStr:
      case LPUTF8Str:
      case BStr: return pointer;
      case AnsiBStr:
      case TBStr: return rules_.hasEarlyMarshaler ? badField(kUnfitForm) : pointer;
      case HString:
      case Interface: return rules_.hasEarlyMarshaler ? pointer : badField(kUnfitForm);
      default: return badField(kUnfitForm);
    }
  }

  NativeField ofObject() const {
    if (isDefaultOr(IUnknown) || is(IDispatch) || is(Interface)) return comPointer(as_ ? as_->type : IUnknown);
    return is(Struct) ? variant() : badField(kUnfitForm);
  }

  NativeField ofClass(const TypeRef& type) const {
    if (type.kind != TypeRef::Kind::Named) return unknownField(kUnknownType);
    Subject& subject = subjects_.of(&type);
    const std::optional<NativeField> fault = loadingFault(subject);
    if (fault && fault->obstacle == NativeObstacle::Kind::Throws) return *fault;
    if (!type.arguments.empty()) return badField(Cause::Reason::GenericClass);
    if (is(Interface)) return comPointer();

    switch (roleOf(type)) {
      case ClassRole::Unknown: return unknownField(kUnknownType);
      case ClassRole::Interface: return !as_ || rules_.hasEarlyMarshaler ? comPointer() : badField(kUnfitForm);
      case ClassRole::Delegate:
        if (is(IDispatch) && !rules_.hasEarlyMarshaler) return comPointer(IDispatch);
        return isDefaultOr(FunctionPtr) ? nativePointer(rules_, FunctionPtr) : badField(kUnfitForm);
      case ClassRole::SafeHandle:
      case ClassRole::CriticalHandle: return !as_ ? nativePointer(rules_, SysInt) : badField(kUnfitForm);
      case ClassRole::Ordinary: break;
    }
    return ofOrdinaryClass(subject, fault);
  }

  NativeField ofOrdinaryClass(Subject& subject, const std::optional<NativeField>& fault) const {
    const TypeRef& type = *subject.type;
    if (isFramework(type, "System.Text.StringBuilder")) return badField(Cause::Reason::StringBuilder);
    if (isFramework(type, "System.Array") && rules_.hasCom) {
      if (is(SafeArray)) return nativePointer(rules_, SafeArray);
      if (is(ByValArray)) return inlineElements(nativePointer(rules_, Interface));
      if (rules_.hasEarlyMarshaler) return badField(kUnfitForm);
    }
    if (type.decl->definition().layout == LayoutKind::Auto) {
      return as_ ? badField(kUnfitForm) : onWindows(nativePointer(rules_, Interface), Cause::Reason::AutoClass);
    }
    if (!isDefaultOr(Struct)) return badField(kUnfitForm);
    for (const TypeLayout* level = &subject; level != nullptr && !fault && subject.isBlittable(); level = level->base) {
      // The runtime never sets the alignment of such a class, and then uses it.
      if (level->reordered) return unknownField(Cause::Reason::ReorderedBlittableClass);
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
        return {.obstacle = NativeObstacle::Kind::Throws, .reason = Cause::Reason::LargeElements};
      }
    }
    if (is(ByValArray)) return inlineElements(ofElement(element, as_->arraySubType));
    if (!isDefaultOr(SafeArray)) return badField(kUnfitForm);
    if (!rules_.hasCom) return badField(Cause::Reason::SafeArrayOutsideWindows);
    const NativeField checked = ofElement(element, std::nullopt);
    return checked.obstacle == NativeObstacle::Kind::BadField ? checked : nativePointer(rules_, SafeArray);
  }

  NativeField ofElement(const TypeRef& type, std::optional<UnmanagedType> subType) const {
    const TypeRef& written = *field_.decl->type;
    if (rules_.hasEarlyMarshaler && categoryOf(type) == FieldCategory::Reference &&
        written.kind == TypeRef::Kind::Array && written.element().kind == TypeRef::Kind::Parameter) {
      // All reference-type arguments are one and the same class to it.
      return nativePointer(rules_, Interface);
    }
    if (type.kind == TypeRef::Kind::Pointer) {
      // The runtime measures what is pointed to.
      const TypeRef& pointee = type.element();
      if (pointee.kind == TypeRef::Kind::Primitive && pointee.primitive <= Primitive::Double) {
        return pointee.is(Primitive::Void) ? unknownField(Cause::Reason::VoidPointerElements)
                                           : ofElementValue(pointee, subType);
      }
    }
    return ofElementValue(type, subType);
  }

  NativeField ofElementValue(const TypeRef& type, std::optional<UnmanagedType> subType) const {
    constexpr Cause::Reason kUnfitElement = Cause::Reason::UnfitArraySubType;
    const auto isOneOf = [&](std::initializer_list<UnmanagedType> forms) {
      return !subType || std::ranges::count(forms, *subType) > 0;
    };
    if (type.is(Primitive::String)) {
      return isOneOf({LPStr, LPWStr, LPTStr, BStr}) ? nativeString(subType, charSizeOf(charSet_, rules_), rules_)
                                                    : badField(kUnfitElement);
    }
    if (type.is(Primitive::Object)) {
      if (subType == IUnknown) return nativePointer(rules_, IUnknown);
      if (subType == Struct) return variant();
      return isOneOf({IDispatch, Interface}) ? comPointer(subType.value_or(IUnknown)) : badField(kUnfitElement);
    }
    if (const TypeRef& scalar = withoutEnum(type); scalar.kind == TypeRef::Kind::Primitive) {
      // A subtype that does not fit a scalar is ignored.
      const NativeField stated = marshalScalar(scalar, MarshalAs{.type = subType.value_or(Struct)}, charSet_, rules_);
      return stated.obstacle ? marshalScalar(scalar, std::nullopt, charSet_, rules_) : stated;
    }
    if (isFramework(type, "System.DateTime")) return isOneOf({Struct}) ? kOleDate : badField(kUnfitElement);
    if (isFramework(type, "System.Decimal")) {
      if (subType == Currency && rules_.hasCom) return nativeInteger(8, Currency);
      return isOneOf({Struct}) ? nativeDecimal(type) : badField(kUnfitElement);
    }
    return isStruct(type) ? ofStructElement(subjects_.of(&type)) : ofOtherElement(type);
  }

  NativeField ofStructElement(Subject& element) const {
    if (element.error) return unknownField(kUnknownType);
    if (element.decl().isGeneric() && !element.isBlittable() && !rules_.hasEarlyMarshaler) {
      return badField(Cause::Reason::NonBlittableGenericElements);
    }
    if (!element.hasLayout()) return unknownField(Cause::Reason::AutoStructElements);
    return nativeStruct(element);
  }

  NativeField ofOtherElement(const TypeRef& type) const {
    constexpr Cause::Reason kUnfitArray = Cause::Reason::UnmarshalableElements;
    if (type.kind == TypeRef::Kind::Unresolved) return unknownField(kUnknownType);
    if (type.kind != TypeRef::Kind::Named || !rules_.hasCom) return badField(kUnfitArray);
    if (!type.arguments.empty() && !rules_.hasEarlyMarshaler) return badField(kUnfitArray);
    const ClassRole role = roleOf(type);
    if (role == ClassRole::Unknown) return unknownField(kUnknownType);
    return role == ClassRole::SafeHandle || role == ClassRole::CriticalHandle ? badField(kUnfitArray)
                                                                              : nativePointer(rules_, Interface);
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
