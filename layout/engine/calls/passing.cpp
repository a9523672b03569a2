// Follows a parameter's type to the struct or class whose bytes native code sees. The marshaler converts what it
// reaches through `ref` and arrays, and never looks behind a pointer:
//
//     ref Rect      Rect, marshaled, by reference, behind 1 pointer
//     Rect[]        Rect, marshaled, in an array,  behind 1 pointer
//     ref Rect*     Rect, managed,   by pointer,   behind 2 pointers
//
// The runtime decides this in MarshalInfo::MarshalInfo (mlinfo.cpp). tests/unit/analysis/native_use_test.cpp has a
// case for each form.

#include "layout/engine/calls/passing.h"

#include <array>

#include "layout/engine/field_types.h"
#include "layout/support/lists.h"

namespace clrlayout::engine {
namespace {

bool isMarshaledAs(const NativeParameter& parameter, UnmanagedType form) {
  return parameter.marshalAs && parameter.marshalAs->type == form;
}

/// Tells whether native code sees the type's fields, and not something that the marshaler puts in its place.
bool crossesAsItsFields(const TypeRef& type, LayoutView view) {
  if (type.kind == TypeRef::Kind::Unresolved) return !type.isKnownReference;
  if (type.kind != TypeRef::Kind::Named || type.isOpen) return false;
  if (type.decl->kind == TypeKind::Class) {
    return view == LayoutView::Marshaled && !type.decl->isFrameworkType("System.Text.StringBuilder") &&
           roleOf(type) == ClassRole::Ordinary;
  }
  // The marshaler puts a number or a pointer in the place of each of these, so native code never sees their fields.
  constexpr std::array<std::string_view, 4> kConverted{"System.DateTime", "System.ArgIterator",
                                                       "System.Runtime.InteropServices.HandleRef",
                                                       "System.Runtime.InteropServices.ArrayWithOffset"};
  const bool isConverted = type.decl->assembly->isFramework && contains(kConverted, type.decl->fullName);
  return type.decl->kind == TypeKind::Struct && (view == LayoutView::Managed || !isConverted);
}

bool isDelegateType(const TypeRef& type) {
  return type.decl != nullptr && type.decl->kind == TypeKind::Delegate;
}

bool isUnmanagedFunctionPointer(const TypeRef& type) {
  return type.kind == TypeRef::Kind::FunctionPointer && type.convention.kind != CallingConvention::Kind::Managed;
}

Crossing followType(const TypeRef* type, LayoutView view, Engine& engine) {
  Crossing crossing{.view = view};
  for (;; type = &type->element(), ++crossing.indirections) {
    if (type->kind == TypeRef::Kind::Pointer) {
      crossing.passing = Passing::ByPointer;
      crossing.view = LayoutView::Managed;
    } else if (type->kind == TypeRef::Kind::ByRef) {
      crossing.passing = Passing::ByReference;
    } else if (type->kind == TypeRef::Kind::Array || isSpan(*type)) {
      crossing.passing = Passing::InArray;
    } else {
      break;
    }
  }
  // A delegate in an array becomes a COM object, and one behind a pointer stays a managed reference.
  const bool isDirect = crossing.passing == Passing::ByValue || crossing.passing == Passing::ByReference;
  if (isUnmanagedFunctionPointer(*type) || (isDelegateType(*type) && isDirect)) crossing.callback = type;
  if (!crossesAsItsFields(*type, crossing.view)) return crossing;
  crossing.type = &engine.layoutOf(type);
  if (type->decl != nullptr && type->decl->kind == TypeKind::Class) {
    ++crossing.indirections;
    if (crossing.passing == Passing::ByValue) crossing.passing = Passing::ByReference;
  }
  return crossing;
}

}  // namespace

Crossing crossingOf(const NativeParameter& parameter, Marshaling marshaling, Engine& engine) {
  using enum UnmanagedType;
  const LayoutView view = marshaling == Marshaling::Runtime ? LayoutView::Marshaled : LayoutView::Managed;
  // The elements of a SAFEARRAY keep their marshaled layout.
  const bool isComPointer = asksForCom(parameter) && !isMarshaledAs(parameter, SafeArray);
  if (parameter.hasCustomMarshaller || isComPointer || isMarshaledAs(parameter, CustomMarshaler) ||
      isMarshaledAs(parameter, Currency)) {
    return {.view = view};
  }
  Crossing crossing = followType(parameter.type, view, engine);
  if (crossing.type != nullptr && crossing.passing != Passing::InArray && isPassedUnconverted(*crossing.type))
    crossing.view = LayoutView::Managed;
  if (isMarshaledAs(parameter, LPStruct) && isFramework(*parameter.type, "System.Guid")) {
    crossing.passing = Passing::ByReference;
    ++crossing.indirections;
  }
  return crossing;
}

Crossing crossingOf(const FieldLayout& field, LayoutView view, Engine& engine) {
  const TypeRef& type = *field.type;
  if (type.kind == TypeRef::Kind::Pointer) return followType(&type, view, engine);
  Crossing crossing{.view = view, .passing = Passing::Nested};
  const std::optional<MarshalAs>& as = field.decl->marshalAs;
  const bool makesFunctionPointers = view == LayoutView::Marshaled && (!as || as->type == UnmanagedType::FunctionPtr);
  if (isUnmanagedFunctionPointer(type) || (isDelegateType(type) && makesFunctionPointers)) crossing.callback = &type;
  // The struct behind a fixed buffer is the compiler's, and is no type of the user's.
  if (type.decl == nullptr || type.decl->fixedBufferLength == 0) crossing.type = field.nested;
  return crossing;
}

Caller callerOfCallback(const NativeParameter& parameter, CallPosition position) {
  // A `ref` delegate can travel in either direction.
  if (parameter.refKind == RefKind::Ref) return Caller::Managed;
  const bool goesToCaller = position.isResult || parameter.refKind == RefKind::Out;
  return goesToCaller == (position.caller == Caller::Native) ? Caller::Native : Caller::Managed;
}

bool isPassedUnconverted(const TypeLayout& type) {
  // A blittable one has the same bytes in both views.
  return familyOf(type.platform) == RuntimeFamily::Mono && isStruct(*type.type) && type.notBlittable &&
         type.definition != nullptr && type.definition->layout == LayoutKind::Explicit;
}

bool isSpan(const TypeRef& type) {
  return isFramework(type, "System.Span`1") || isFramework(type, "System.ReadOnlySpan`1");
}

bool asksForCom(const NativeParameter& parameter) {
  using enum UnmanagedType;
  return parameter.marshalAs &&
         contains(std::array{Interface, IUnknown, IDispatch, SafeArray}, parameter.marshalAs->type);
}

}  // namespace clrlayout::engine
