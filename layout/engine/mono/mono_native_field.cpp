// What Mono's marshaler makes of a field. It refuses nothing: a number ignores its MarshalAs, any struct or class is
// inlined, and a form that it does not know ends the process.

#include <algorithm>

#include "layout/engine/field_types.h"
#include "layout/engine/native_field.h"
#include "layout/engine/stages.h"

namespace clrlayout::engine {
namespace {

constexpr Cause::Reason kEndsMono = Cause::Reason::MarshalAsAbortsMono;

bool hasForm(const std::optional<MarshalAs>& as, std::initializer_list<UnmanagedType> forms) {
  return as && std::ranges::count(forms, as->type) > 0;
}

NativeField monoScalar(const TypeRef& type, const std::optional<MarshalAs>& as, Bytes charSize, const Rules& rules) {
  using enum UnmanagedType;
  if (type.is(Primitive::Bool)) {
    if (!as || as->type == Bool) return nativeInteger(4, Bool);
    if (as->type == VariantBool) return nativeInteger(2, VariantBool);
    return hasForm(as, {I1, U1}) ? nativeInteger(1, U1) : unknownField(kEndsMono);
  }
  if (!type.is(Primitive::Char)) return nativeCopyOf(type, rules);
  if (!as) return nativeChar(charSize);
  return hasForm(as, {U1, U2}) ? nativeChar(as->type == U1 ? 1 : 2) : unknownField(kEndsMono);
}

NativeField monoInlined(const TypeRef& type, Subjects& subjects) {
  if (type.kind != TypeRef::Kind::Named) return unknownField(Cause::Reason::UnknownFieldType);
  const auto fails = [&](const TypeRef* part) {
    if (part->kind != TypeRef::Kind::Named) return false;
    checkLoading(subjects.of(part), subjects);
    return subjects.of(part).error.has_value();
  };
  // Whether an argument's failure reaches the instantiation depends on what was loaded before.
  if (fails(&type) || std::ranges::any_of(type.arguments, fails)) {
    return unknownField(Cause::Reason::UnloadableOrUnknownFieldType);
  }
  return nativeStruct(subjects.of(&type));
}

/// Elements are measured by their class's fields, so a string counts as its length and its first character.
NativeField monoElement(const TypeRef& type, Bytes charSize, Subjects& subjects) {
  if (type.is(Primitive::String))
    return {.size = 8, .alignment = 4, .form = NativeForm::Struct, .marshaledAs = UnmanagedType::Struct};
  if (type.is(Primitive::Object) || type.kind == TypeRef::Kind::Array)
    return {.size = 0, .marshaledAs = UnmanagedType::Struct};
  if (type.kind == TypeRef::Kind::Pointer)
    return {.size = subjects.rules.pointerSize, .marshaledAs = UnmanagedType::SysInt};
  if (categoryOf(type) != FieldCategory::Scalar) return monoInlined(type, subjects);
  return monoScalar(withoutEnum(type), std::nullopt, charSize, subjects.rules);
}

NativeField monoClass(const TypeRef& type, const std::optional<MarshalAs>& as, Subjects& subjects) {
  using enum UnmanagedType;
  const Rules& rules = subjects.rules;
  if (hasForm(as, {CustomMarshaler, Interface, IDispatch, IUnknown})) return nativePointer(rules, as->type);
  const ClassRole role = roleOf(type);
  if (role == ClassRole::Delegate && (!as || as->type == FunctionPtr)) return nativePointer(rules, FunctionPtr);
  if (as && as->type != Struct) return unknownField(kEndsMono);
  if (type.is(Primitive::Object)) {
    return as ? NativeField{.size = 16,
                            .alignment = 16,
                            .form = NativeForm::Struct,
                            .marshaledAs = UnmanagedType::Struct}
              : nativeInteger(1, Struct);
  }
  if (!as && role == ClassRole::SafeHandle) return nativePointer(rules, SysInt);
  if (!as && role == ClassRole::Interface) return unknownField(Cause::Reason::InterfaceOnMono);
  return monoInlined(type, subjects);
}

}  // namespace

NativeField marshalFieldOnMono(const FieldLayout& field, const Subject& owner, Subjects& subjects) {
  using enum UnmanagedType;
  const TypeRef& type = *field.type;
  const std::optional<MarshalAs>& as = field.decl->marshalAs;
  const Rules& rules = subjects.rules;
  // An instantiation does not take its CharSet over from the generic type.
  const Bytes charSize = owner.decl().isGeneric() ? 1 : charSizeOf(owner.definition->charSet, rules);
  if (field.category == FieldCategory::Scalar) return monoScalar(withoutEnum(type), as, charSize, rules);
  if (isFramework(type, "System.Runtime.InteropServices.HandleRef")) return nativePointer(rules, SysInt);
  if (field.category == FieldCategory::Struct) return nativeStruct(subjects.of(&type));

  if (type.is(Primitive::String)) {
    if (hasForm(as, {ByValTStr})) return repeated(nativeChar(charSize), as->sizeConst.value_or(1), as->type);
    const bool isPointer = !as || hasForm(as, {BStr, LPStr, LPWStr, LPTStr, AnsiBStr, TBStr, LPUTF8Str});
    return isPointer ? nativeString(as ? std::optional(as->type) : std::nullopt, charSize, rules)
                     : unknownField(kEndsMono);
  }
  if (type.kind != TypeRef::Kind::Array) return monoClass(type, as, subjects);
  if (hasForm(as, {ByValArray})) {
    return repeated(monoElement(type.element(), charSize, subjects), as->sizeConst.value_or(1), as->type);
  }
  return !as || hasForm(as, {SafeArray, LPArray}) ? nativePointer(rules, as ? as->type : LPArray)
                                                  : unknownField(kEndsMono);
}

}  // namespace clrlayout::engine
