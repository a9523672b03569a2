// NativeAOT, IL2CPP and the Mono of .NET each have a marshaler of their own. They agree with CoreCLR's on the forms
// that bindings are made of, and this file lists those. On the rest they throw, abort or pass managed bytes, each in
// its own way:
//
//     int, ref Point, string, Point[], SafeFileHandle, a delegate       settled
//     CriticalHandle, int[,], an array in a callback                    not settled
//     Action<int>, object, int[][]                                      not settled, unless the runtime refuses it
//
// tests/unit/check/calls/recorded.txt has what NativeAOT and Mono did with each form. IL2CPP cannot be run, so it is
// trusted only where both of them are.

#include "layout/engine/calls/unsettled_forms.h"

#include <algorithm>
#include <array>

#include "layout/engine/calls/refusal.h"
#include "layout/engine/field_types.h"
#include "layout/model/layouts/nested_walk.h"
#include "layout/support/lists.h"

namespace clrlayout::engine {
namespace {

bool hasMarshalerOfItsOwn(Platform platform) {
  const RuntimeFamily family = familyOf(platform);
  return family == RuntimeFamily::NativeAot || family == RuntimeFamily::Il2Cpp ||
         (family == RuntimeFamily::Mono && infoOf(platform.runtime).library == ClassLibrary::DotNet);
}

/// Such a field has no native form outside COM, but Mono finds that out only when it converts one. Case: `WithList`.
bool isOpaqueObject(const FieldLayout& field) {
  const TypeRef& type = *field.type;
  if (type.is(Primitive::Object)) return true;
  if (field.category != FieldCategory::Reference || type.kind != TypeRef::Kind::Named) return false;
  const ClassRole role = roleOf(type);
  return !type.arguments.empty() || role == ClassRole::Interface ||
         (role == ClassRole::Ordinary && type.decl->definition().layout == LayoutKind::Auto);
}

class FormJudge {
 public:
  FormJudge(const NativeParameter& parameter, const Signature& signature, CallPosition position, Engine& engine)
      : parameter_(parameter),
        signature_(signature),
        position_(position),
        platform_(engine.platform()),
        isByRef_(parameter.type->kind == TypeRef::Kind::ByRef),
        type_(isByRef_ ? parameter.type->element() : *parameter.type),
        crossing_(crossingOf(parameter, position.marshaling, engine)) {}

  bool isSettled() const {
    if (type_.is(Primitive::Void) || type_.kind == TypeRef::Kind::Unresolved) return true;
    if (position_.marshaling != Marshaling::Runtime) return isSettledAsItIs();
    if (isObjectInBrowserCallback(parameter_, position_.caller, platform_) || hasUnsettledCharSet()) return false;
    if (type_.kind == TypeRef::Kind::Array) return isPlainArgument() && type_.number == 1 && hasSettledElements();
    if (type_.is(Primitive::String)) return isOnlyAs({LPStr, LPWStr, LPUTF8Str, BStr});
    if (categoryOf(type_) == FieldCategory::Scalar) return isSettledAsItIs();
    if (type_.kind != TypeRef::Kind::Named) return false;
    return isStruct(type_) ? isSettledStruct() : isSettledClass();
  }

 private:
  using enum UnmanagedType;

  bool isOn(RuntimeFamily family) const { return familyOf(platform_) == family; }
  bool isPlainArgument() const { return !isByRef_ && !position_.isResult && position_.caller == Caller::Managed; }

  bool isOnlyAs(std::initializer_list<UnmanagedType> forms) const {
    return !parameter_.marshalAs || contains(forms, parameter_.marshalAs->type);
  }

  /// NativeAOT's rule for fields is not the one for parameters.
  bool hasUnsettledCharSet() const {
    const TypeRef& end = withoutIndirections(type_);
    const bool isText =
        end.is(Primitive::String) || end.is(Primitive::Char) || isFramework(end, "System.Text.StringBuilder");
    return isText && signature_.charSet == CharSet::Auto && !parameter_.marshalAs && !isOn(RuntimeFamily::Mono) &&
           infoOf(platform_.target).os != OperatingSystem::Windows;
  }

  bool isSettledAsItIs() const {
    if (!isOn(RuntimeFamily::Mono) || isByRef_) return true;
    // The interpreter of browsers has no way to call with an enum that is nested in a generic type.
    if (!isStruct(type_))
      return platform_.target != Target::BrowserWasm || type_.decl == nullptr || type_.arguments.empty();
    // Mono asks of a result that it be blittable even where it converts nothing. Case: `WithBool`, disabled.
    return !position_.isResult || crossing_.type == nullptr || !crossing_.type->notBlittable;
  }

  /// Only NativeAOT converts a DateTime. Cases: `DateTime`, `WithDate`, `Auto[]`.
  bool hasSettledFields() const {
    if (crossing_.type == nullptr) return isOn(RuntimeFamily::NativeAot);
    return !NestedWalk(LayoutView::Managed).any(*crossing_.type, [&](const TypeLayout& inner) {
      if (isFramework(*inner.type, "System.DateTime") && isOn(RuntimeFamily::NativeAot)) return false;
      const bool isAuto = inner.definition != nullptr && inner.definition->layout == LayoutKind::Auto;
      if (inner.managed && std::ranges::any_of(inner.managed->fields, isOpaqueObject)) return true;
      return isAuto || (!inner.type->arguments.empty() && isOn(RuntimeFamily::Il2Cpp));
    });
  }

  bool hasSettledElements() const {
    const TypeRef& element = withoutEnum(type_.element());
    if (isStruct(element)) return hasSettledFields();
    return element.kind == TypeRef::Kind::Unresolved ||
           (element.kind == TypeRef::Kind::Primitive && !element.is(Primitive::Object));
  }

  bool isSettledStruct() const {
    if (isFramework(type_, "System.Runtime.InteropServices.HandleRef")) return isPlainArgument();
    constexpr auto kRare = std::to_array<std::string_view>({"System.Runtime.InteropServices.ArrayWithOffset",
                                                            "System.ArgIterator", "System.RuntimeTypeHandle",
                                                            "System.RuntimeFieldHandle", "System.RuntimeMethodHandle"});
    if (std::ranges::any_of(kRare, [&](std::string_view name) { return isFramework(type_, name); })) return false;
    if (isOnlyAs({Struct})) return hasSettledFields();
    return isOnlyAs({LPStruct}) && isFramework(type_, "System.Guid") && isPlainArgument() &&
           !isOn(RuntimeFamily::Il2Cpp);
  }

  bool isSettledClass() const {
    if (isFramework(type_, "System.Text.StringBuilder"))
      return isPlainArgument() && isOnlyAs({LPStr, LPWStr, LPUTF8Str});
    switch (roleOf(type_)) {
      case ClassRole::Unknown: return true;
      case ClassRole::Delegate: return !isByRef_ || isOn(RuntimeFamily::NativeAot);
      case ClassRole::SafeHandle: return position_.caller == Caller::Managed;
      case ClassRole::Ordinary: return isPlainArgument() && hasSettledFields();
      case ClassRole::Interface:
      case ClassRole::CriticalHandle: break;
    }
    return false;
  }

  const NativeParameter& parameter_;
  const Signature& signature_;
  CallPosition position_;
  Platform platform_;
  bool isByRef_;
  /// The parameter's type, without its `ref`.
  const TypeRef& type_;
  Crossing crossing_;
};

}  // namespace

bool isUnsettled(const NativeParameter& parameter, const Signature& signature, CallPosition position, Engine& engine) {
  if (!hasMarshalerOfItsOwn(engine.platform())) return false;
  return !FormJudge(parameter, signature, position, engine).isSettled() ||
         isRefusedByCoreClr(parameter, position, engine);
}

bool isObjectInBrowserCallback(const NativeParameter& parameter, Caller caller, Platform platform) {
  if (caller != Caller::Native || platform.target != Target::BrowserWasm || familyOf(platform) != RuntimeFamily::Mono)
    return false;
  const TypeRef& type = *parameter.type;
  if (type.kind == TypeRef::Kind::Unresolved || categoryOf(type) != FieldCategory::Reference) return false;
  return type.decl == nullptr || type.decl->kind != TypeKind::Delegate;
}

}  // namespace clrlayout::engine
